"""`declare`, which turns what a campaign declares into its `Content`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from game.content.content import BUILT_IN, Content
from game.content.declarations import Declaration, Declarations, Kind
from game.content.faults import Fault, WrongError, shortened
from game.content.own.layouts import sheet_layout
from game.content.own.pictures import usable_picture
from game.content.own.rows import AnyRow, own_row
from game.content.own.settings import SETTINGS, Type
from game.content.tiles import FLOOR, PLAYER
from game.core.themes import FIRST_THEME, Theme
from game.core.words import Verbatim, mark

MOST_DECLARATIONS = 200
LONGEST_CODE = 32
LIKE_FLOOR = "FLOOR"
"""What `like` calls the floor, whose code is empty."""
LONGEST_CHAIN = 10
_WORD = re.compile(rf"[A-Z0-9_]{{1,{LONGEST_CODE}}}")
_NUMBER = re.compile(r"[0-9]+(E[0-9]+)?")  # A spreadsheet takes 1E3 for a number too.
_LIKE_EXAMPLES = {Kind.ENEMY: "K3", Kind.TILE: "M", Kind.THEME: "vault"}

_BAD_CODE = mark(
    "A code has up to {most} letters from A to Z, digits and _, and is no number. Rename it."
)
_ORIGINAL = mark("{code} is one of the original tokens, which never change. Choose another code.")
_TWICE = mark("{code} is already declared, as [{other}]. Rename or remove one.")
_TOO_MANY = mark("There are over {most} declarations, and the rest are not read. Remove some.")
_NO_LIKE = mark('It does not say what it is like. Add a line such as: like = "{example}"')
_BAD_LIKE = mark('It cannot be like "{value}". Use one of: {words}.')
_CIRCLE = mark("It is like {code}, which leads back to it. Make one like something else.")
_DEEP = mark("It ends a chain of over {most} that are like each other. Shorten the chain.")
_BROKEN_LIKE = mark("It is like {code}, which is wrong itself. Mend that first.")
_MISSPELT = mark("{key} is not a setting. Did you mean {word}?")
_UNKNOWN = mark(
    "{key} is not one of its settings: {words}. "
    "Remove it or, if it is the campaign's, move it to the top of the file."
)
_MEANINGLESS = mark("{key} means nothing for what is like {code}. Remove it.")


@lru_cache(maxsize=8)
def declare(own: Declarations, base: Content = BUILT_IN, title: str = "") -> Content:
    """`base` with a row for each declaration that can have one, and the `faults` of all.

    The campaign's `title` is what its words are translated by.
    """
    if not own:
        return base
    maker = _RowMaker(own, base, title)
    rows = [row for entry in own.entries[:MOST_DECLARATIONS] if (row := maker.row(entry))]
    faults = [maker.faults[entry] for entry in own.entries if entry in maker.faults]
    made = base.plus(*rows)
    return replace(made, own=own, faults=tuple(faults), base=base.with_boots(False))


def is_code(word: str) -> bool:
    """Whether a token could have it as its code. That is in capitals."""
    return bool(_WORD.fullmatch(word)) and not _NUMBER.fullmatch(word)


def parents(kind: Kind, content: Content) -> Mapping[str, AnyRow]:
    """The rows that a declaration of this kind can be like, by the word that `like` takes."""
    if kind is Kind.TILE:
        tiles = {code: row for code, row in content.tiles.items() if code not in (FLOOR, PLAYER)}
        return {LIKE_FLOOR: content.tiles[FLOOR], **tiles}
    return content.themes if kind is Kind.THEME else content.enemies if kind is Kind.ENEMY else {}


def row_of(entry: Declaration, content: Content) -> AnyRow | None:
    """The row that was made of one of `content.own`, if any could be."""
    if any(fault.fatal and fault.entry == entry for fault in content.faults):
        return None
    if entry.kind is Kind.THEME:
        return content.themes.get(entry.code)
    return content.tokens.get(entry.code or PLAYER)


class _RowMaker:
    def __init__(self, own: Declarations, base: Content, title: str) -> None:
        self._own, self._base, self._title = own, base, title
        self._rows: dict[Declaration, AnyRow | None] = {}
        read = reversed(own.entries[:MOST_DECLARATIONS])
        self._firsts = {_slot(entry.kind, entry.code): entry for entry in read}
        self.faults: dict[Declaration, Fault] = {}
        for entry in own.entries[MOST_DECLARATIONS : MOST_DECLARATIONS + 1]:
            self._note(entry, "", WrongError(_TOO_MANY, most=MOST_DECLARATIONS))

    def row(self, entry: Declaration) -> AnyRow | None:
        if entry not in self._rows:
            self._rows[entry] = self._make(entry)
        return self._rows[entry]

    def _make(self, entry: Declaration) -> AnyRow | None:
        setting = ""
        try:
            self._check_code(entry)
            setting = "like"
            parent = self._parent(entry)
        except WrongError as error:
            self._note(entry, setting, error)
            return None
        values = self._values(entry, parent)
        fault = self.faults.get(entry)
        if fault and fault.fatal:
            return None
        row = own_row(entry, parent, values)
        if isinstance(row, Theme) and (replaced := self._base.themes.get(row.name)):
            return row._replace(by_number=replaced.by_number)  # So other rooms keep their themes.
        return row

    def _check_code(self, entry: Declaration) -> None:
        if entry.kind is Kind.PLAYER:
            return
        word = entry.key.strip()
        word = re.sub("[- ]", "_", word) if entry.kind is Kind.THEME else word
        if not is_code(word.upper() if word.isascii() else word):
            raise WrongError(_BAD_CODE, most=LONGEST_CODE)
        if self._is_original(entry.code):
            raise WrongError(_ORIGINAL, code=entry.code)
        if (first := self._firsts[_slot(entry.kind, entry.code)]) != entry:
            raise WrongError(_TWICE, code=entry.code, other=shortened(first.heading))

    def _parent(self, entry: Declaration) -> AnyRow:
        if entry.kind is Kind.PLAYER:
            return self._base.tiles[PLAYER]
        self._check_chain(entry)
        if other := self._own_parent(entry):
            if (row := self.row(other)) is None:
                raise WrongError(_BROKEN_LIKE, code=shortened(other.code))
            return row
        built_in, like = parents(entry.kind, self._base), entry.like
        if entry.get("like") is None and entry.kind is Kind.THEME:
            like = entry.code if entry.code in built_in else FIRST_THEME.name
        if like is None:
            raise WrongError(_NO_LIKE, example=_LIKE_EXAMPLES[entry.kind])
        if (row := built_in.get(like or LIKE_FLOOR)) is None:
            raise WrongError(_BAD_LIKE, value=shortened(like), words=", ".join(built_in))
        return row

    def _own_parent(self, entry: Declaration) -> Declaration | None:
        """One that is like its own code is like the built-in row that it replaces."""
        if not entry.like or entry.like == entry.code or self._is_original(entry.like):
            return None
        other = self._firsts.get(_slot(entry.kind, entry.like))
        return other if other and other.kind is entry.kind else None

    def _check_chain(self, entry: Declaration) -> None:
        chain = [entry]
        while other := self._own_parent(chain[-1]):
            if other == entry:
                raise WrongError(_CIRCLE, code=shortened(chain[1].code))
            if other in chain:  # The circle is the fault of those in it.
                return
            if len(chain) == LONGEST_CHAIN:
                raise WrongError(_DEEP, most=LONGEST_CHAIN)
            chain.append(other)

    def _is_original(self, code: str) -> bool:
        return code in self._base.tokens and self._base.tokens[code].since == 1

    def _values(self, entry: Declaration, parent: AnyRow) -> dict[str, Any]:
        settings = {setting.key: setting for setting in SETTINGS[entry.kind]}
        values = {}
        for key, written in entry.settings:
            if key == "like" and entry.kind is not Kind.PLAYER:
                continue
            setting = settings.get(key)
            try:
                if setting is None:
                    raise _unknown(key, settings)
                if not setting.applies(parent):
                    raise WrongError(_MEANINGLESS, code=_word_for(parent))
                value = setting.read(written)
                if setting.type is Type.PICTURE:
                    value = usable_picture(value, self._own, sheet_layout(parent))
                elif isinstance(value, Verbatim):
                    value = Verbatim.of(value, self._title)
                values[key] = value
            except WrongError as error:
                # A wrong figure would play as another game. Wrong looks and words can be left out.
                fatal = bool(setting and setting.figure and setting.applies(parent))
                self._note(entry, key, error, fatal)
        return values

    def _note(self, entry: Declaration, key: str, error: WrongError, fatal: bool = True) -> None:
        """Each declaration has one fault: its first fatal one, or else its first."""
        if entry not in self.faults or fatal > self.faults[entry].fatal:
            self.faults[entry] = Fault(entry, key, error.sentence, error.places, fatal)


def _slot(kind: Kind, code: str) -> tuple[Kind, str]:
    """Enemies and tiles share their codes."""
    return Kind.TILE if kind is Kind.ENEMY else kind, code


def _word_for(row: AnyRow) -> str:
    return row.name if isinstance(row, Theme) else row.code or LIKE_FLOOR


def _unknown(key: str, known: Mapping[str, object]) -> WrongError:
    if near := get_close_matches(key[:40].lower(), known, n=1, cutoff=0.7):
        return WrongError(_MISSPELT, word=near[0])
    return WrongError(_UNKNOWN, words=", ".join(known))
