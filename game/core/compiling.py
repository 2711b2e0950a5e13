"""What mypyc is told about a class. Plain Python ignores it, and so needs no library for it."""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_):
        """`serializable=True` lets `copy` work on the compiled class and on its subclasses."""
        return lambda cls: cls
