"""A declaration as it stands in its form: what is wrong with it, and how it would look."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from game.content.content import Content
from game.content.declarations import Declaration, Declarations, Kind, Unread
from game.content.faults import WrongError
from game.content.own.declaring import LONGEST_CODE, declare, parents, row_of
from game.content.own.layouts import sheet_layout
from game.content.own.pictures import checked, usable_picture
from game.content.own.rows import AnyRow
from game.content.own.settings import Setting, Type, settings_for
from game.content.tiles import PLAYER
from game.core.words import figure, tr

CODE, LIKE, PICTURE = "", "like", "picture"
"""The keys under which `errors` has those fields."""


class Others:
    """The campaign's content without the declaration that is being edited."""

    def __init__(self, content: Content, kind: Kind, old: Declaration | None) -> None:
        self.base, self.kind, self.old = content.undeclared, kind, old
        self.all = content.own
        self.own = content.own.without(old) if old else content.own
        self.parents = parents(kind, declare(self.own, self.base))
        kinds = (kind,) if kind is Kind.THEME else (Kind.ENEMY, Kind.TILE)
        self.taken = {code for each in kinds for code in parents(each, self.base)} | {PLAYER}
        self.taken |= {entry.code for entry in self.own.entries if entry.kind in kinds}

    def parent(self, like: str | None) -> AnyRow:
        """The first that there is, if `like` is wrong."""
        rows = self.parents or {PLAYER: self.base.tiles[PLAYER]}
        return rows.get(like or "") or next(iter(rows.values()))

    def code_for(self, name: str) -> str:
        """A free code that resembles a name."""
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        words = "_".join(re.findall(r"[A-Za-z0-9]+", plain)).lstrip("0123456789_") or "own"
        endings = (str(number) if number > 1 else "" for number in count(1))
        keys = (words[: LONGEST_CODE - len(ending)].rstrip("_") + ending for ending in endings)
        codes = (Declaration(self.kind, key).code for key in keys)
        return next(code for code in codes if code not in self.taken)


@dataclass(frozen=True)
class Draft:
    others: Others
    entry: Declaration
    picture: bytes | Unread | None
    """What is at the entry's picture's path, or will be."""
    source: str
    """The name of the file that it is to be copied from, if any."""

    @cached_property
    def parent(self) -> AnyRow:
        return self.others.parent(self.entry.like)

    @cached_property
    def errors(self) -> Mapping[str, str]:
        """By the key of each wrong field."""
        errors = self._wrong_code_or_like()
        for setting in settings_for(self.entry.kind, self.parent):
            errors[setting.key] = self._error_in(setting)
        return {key: error for key, error in errors.items() if error}

    @cached_property
    def shown(self) -> tuple[Content, AnyRow]:
        """The row that its usable settings make, and a content that has it."""
        kind, base = self.entry.kind, self.others.base
        usable = tuple(each for each in self.entry.settings if each[0] not in self.errors)
        key = "" if kind is Kind.PLAYER else self.others.code_for("draft")
        entry = Declaration(kind, key, usable)
        content = declare(self._with(entry), base)
        if row := row_of(entry, content):
            return content, row
        return declare(self.others.own, base), self.parent

    def _with(self, entry: Declaration) -> Declarations:
        path = entry.picture
        pictures = {path: self.picture} if path and self.picture is not None else {}
        return self.others.own.put(entry).with_pictures(pictures)

    def _wrong_code_or_like(self) -> dict[str, str]:
        entry, others = self.entry, self.others
        faults = declare(others.all.put(entry, others.old), others.base).faults
        errors = {
            f.setting: f.cause for f in faults if f.entry == entry and f.setting in (CODE, LIKE)
        }
        # A code that was written by hand may stand in for a built-in word.
        if entry.code in others.taken and not (others.old and others.old.code == entry.code):
            errors[CODE] = tr("{code} is taken. Choose another.", code=entry.code)
        needs_one = entry.kind in (Kind.ENEMY, Kind.TILE) or entry.like
        if needs_one and entry.like not in others.parents:
            errors[LIKE] = tr("Choose what it is like.")
        return errors

    def _error_in(self, setting: Setting) -> str:
        if (written := self.entry.get(setting.key)) is None:
            return ""
        try:
            value = setting.read(written)
            if setting.type is Type.PICTURE and self.source:
                checked(self.picture, self.source, sheet_layout(self.parent))
            elif setting.type is Type.PICTURE:
                usable_picture(value, self._with(self.entry), sheet_layout(self.parent))
        except WrongError as error:
            if setting.type is Type.COLOUR:
                return tr("Type six hex digits, or pick a colour.")
            places = dict(error.places)
            if setting.type is Type.NUMBER:  # Unlike the file, the form has the language's comma.
                places = {name: figure(float(value), "g") for name, value in places.items()}
            return tr(error.sentence, key=tr(setting.label), **places)
        return ""
