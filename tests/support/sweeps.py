"""Long lists of cases, of which the quick run takes a few."""

import pytest


def sweep(cases, quick):
    """Parameters, marked as slow unless they are among `quick`."""
    return [pytest.param(case, marks=[] if case in quick else pytest.mark.slow) for case in cases]
