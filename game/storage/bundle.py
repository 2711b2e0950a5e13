"""Where the art and the campaign that ship with the game are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """The `assets` or `levels` folder: inside the package in a wheel, beside it in a checkout."""
    packed = _PACKAGE / "bundled"
    return (packed if packed.is_dir() else _PACKAGE.parent) / name
