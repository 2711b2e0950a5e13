"""Splits the cases of a `parametrize` between the quick tests and the slow ones."""

import pytest


def slow(*values):
    """One case that runs only with `-m slow`."""
    return pytest.param(*values, marks=pytest.mark.slow)


def sampled(cases, *, quick):
    """The cases in `quick` run by default, and the rest are slow."""
    assert all(case in cases for case in quick), "a quick case is not among the cases"
    return [
        case if case in quick else slow(*case) if isinstance(case, tuple) else slow(case)
        for case in cases
    ]
