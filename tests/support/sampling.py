"""Splits the cases of a long sweep between the quick tests and the slow ones."""

import pytest


def sampled(cases, *, quick):
    """Parameters for `parametrize`. The cases in `quick` run by default, and the rest are slow."""
    cases = list(cases)
    assert all(case in cases for case in quick), "a quick case is not among the cases"
    return [
        case if case in quick else pytest.param(*_values(case), marks=pytest.mark.slow)
        for case in cases
    ]


def _values(case):
    return case if isinstance(case, tuple) else (case,)
