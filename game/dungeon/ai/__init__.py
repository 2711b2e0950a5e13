"""How each enemy thinks. Every module here is imported, which puts its mind in `MINDS`."""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
