"""Where the art and the campaign that ship with the game are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_PACKED = _PACKAGE / "bundled"


def bundled(name: str) -> Path:
    """The `assets` or `levels` folder: inside the package in a wheel, beside it in a checkout."""
    return (_PACKED if _PACKED.is_dir() else _PACKAGE.parent) / name


def is_installed(folder: Path) -> bool:
    """Whether a folder belongs to an installed copy, where an upgrade would wipe any edit."""
    return folder.resolve().is_relative_to(_PACKED)
