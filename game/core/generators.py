"""For long jobs that are written as generators, so that a caller can pause them."""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import TypeVar

_Result = TypeVar("_Result")


def finish(job: Generator[object, None, _Result]) -> _Result:
    """Run it to its end, and give what it returns."""
    try:
        while True:
            next(job)
    except StopIteration as finished:
        result: _Result = finished.value
        return result


def work_on(job: Iterator[object], for_seconds: float) -> bool:
    """Run it until it ends or the time is up. Says whether it has ended."""
    deadline = perf_counter() + for_seconds
    return all(perf_counter() <= deadline for _ in job)
