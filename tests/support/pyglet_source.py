"""pyglet's own code for another system, run with stand-ins for that system's libraries."""

import importlib.util
from pathlib import Path

import pyglet


def source_of(module):
    path = Path(pyglet.__file__).parent.parent.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def load(module):
    """Run a module without importing its packages or noting it in `sys.modules`."""
    spec = importlib.util.spec_from_file_location(module, source_of(module))
    loaded = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded
