"""Reads a `.po` file. An invalid translation is skipped, so its sentence stays in English."""

import io
from functools import cache, partial
from gettext import GNUTranslations, c2py
from pathlib import Path
from string import Formatter

import polib

_NO_FORM = -1


def read_catalogue(path: Path) -> GNUTranslations:
    """Raises `OSError` or `UnicodeError` if the file as a whole cannot be read."""
    entries = polib.pofile(path.read_text("utf-8-sig"), encoding="utf-8")
    entries[:] = filter(_is_usable, entries)
    rule = entries.metadata.get("Plural-Forms", "").partition("plural=")[2].partition(";")[0]
    entries.metadata = {"Content-Type": "text/plain; charset=utf-8"}  # As `to_binary` writes it.
    catalogue = GNUTranslations(io.BytesIO(entries.to_binary()))
    vars(catalogue)["plural"] = cache(partial(_form, rule))
    return catalogue


def _form(rule: str, count: int) -> int:
    try:
        return c2py(rule)(count)
    except (ValueError, ArithmeticError):
        return _NO_FORM


def _is_usable(entry: polib.POEntry) -> bool:
    """Whether it has the same placeholders as the English. A plural may leave out `{count}`."""
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    try:
        allowed = _places(entry.msgid) | _places(entry.msgid_plural)
        needed = _places(entry.msgid) & _places(entry.msgid_plural or entry.msgid)
        if entry.msgid_plural:
            needed = {place for place in needed if place[0] != "count"}
        return bool(forms) and all(form and needed <= _places(form) <= allowed for form in forms)
    except ValueError:  # A brace has no partner.
        return False


def _places(text: str) -> set[tuple[str | None, ...]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
