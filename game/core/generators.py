"""For long jobs that are written as generators, so that a caller can pause them."""

from collections.abc import Generator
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
