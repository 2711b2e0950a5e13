"""A measured figure, and how it is worked out and printed."""

from math import ceil
from typing import NamedTuple

FRAME = 1 / 60


class Figure(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None
    """None where there is no target."""

    def __str__(self):
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        target = f"  [target: {self.target}]" if self.target else ""
        return f"  {verdict:6}  {self.work}: {self.measured}{target}"


def ms(seconds):
    return f"{1000 * seconds:.{3 if seconds < 0.001 else 1}f} ms"


def percentile(values, share):
    return sorted(values)[ceil(share * len(values)) - 1]


def smoothness(work, times, judged=True):
    """Whether frames that took these times would hold 60 a second."""
    slow = percentile(times, 0.99)
    measured = f"mean {ms(sum(times) / len(times))}, 99% {ms(slow)}, most {ms(max(times))}"
    if not judged:
        return Figure(work, measured)
    return Figure(work, measured, f"99% within {ms(FRAME)}", slow <= FRAME)


def scaled(count, effort, least=1):
    """`effort` is 1 for a measurement, and next to 0 for the test that the code still runs."""
    return max(least, round(count * effort))
