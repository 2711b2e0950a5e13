"""The table of `campaign.toml`'s settings, and the reader that checks a file against it."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from game.content.content import Content
from game.content.declarations import Kind
from game.content.own.declaring import declare
from game.core.words import mark, tr
from game.level.formats.manifest_declarations import TABLES, read_declarations
from game.level.manifest import LONGEST_NAME, LONGEST_ROOM_TEXT, LONGEST_STORY, Manifest
from game.level.tokens import LAST_LEVEL, exit_number, quote

_MAX_WARNINGS = 20
_BAD_TITLE = mark('title must be text in quotes, as in: title = "My dungeon"')
_BAD_FINAL = mark("final must be a level number from 0 to {last}, as in: final = 4")
_BAD_NAMES = mark('names must be a table: a line [names], then lines such as 0 = "The gate"')
_BAD_NAME = mark(
    '{key} under [names] must be a level number and a name, as in 0 = "The gate". '
    "Put title and final above [names]."
)
_BAD_TEXT = mark('{key} is ignored. It must be text in quotes, as in: {key} = "Some words"')
_BAD_TABLE = mark("{key} is ignored. Write a line [{key}], then lines such as {example}")
_BAD_ENTRY = mark("{key} is ignored. It must be a level number and text, as in {example}")
_STRAY = mark(
    "{key} is ignored. Write a line such as [enemies.WOLF] or [player], with its settings below."
)
_THEME_AMONG_ROOMS = mark("{key} is ignored. Declare a theme as in [custom_themes.ice].")
_LONG_NAME = mark("A title or a name is over {most:,} characters. Shorten it.")
_LONG_TEXT = mark("{key} is cut short at {most:,} characters. Shorten it.")


class Setting(NamedTuple):
    kind: type
    wrong_kind: str
    """What is said of a value of another kind."""
    read: Callable[["SettingsReader", str, Any], object]
    """Checks a value of the right kind, and returns it for the `Manifest` field of that name."""
    longest: int = LONGEST_NAME
    example: str = ""
    strict: bool = False
    """Whether a mistake is an error. Others only warn, so that other tools' keys still pass."""


class SettingsReader:
    def __init__(self, content: Content) -> None:
        self._content = content
        self.faults: list[str] = []
        self.warnings: list[str] = []

    def read(self, written: dict[str, object]) -> Manifest:
        own, strays = read_declarations(written)
        title = written.get("title")
        self._content = declare(own, self._content, title if isinstance(title, str) else "")
        for key in strays:
            self._warn(tr(_STRAY, key=quote(key)))
        values: dict[str, Any] = {}
        for key, value in written.items():
            setting = SETTINGS.get(lower := key.lower())
            if setting and key == lower:
                if type(value) is setting.kind:
                    values[key] = setting.read(self, key, value)
                else:
                    self._report(setting, setting.wrong_kind, key)
            elif setting and setting.strict:
                fault = tr("{key} must be in lower case: {lower}", key=quote(key), lower=lower)
                self.faults.append(fault)
            elif lower not in TABLES:
                cause = tr("{key} is not a setting, and is ignored.", key=quote(key))
                self._warn(cause, key, [*SETTINGS, *TABLES])
        return Manifest(**values, content=self._content)

    def level(self, key: str, number: int) -> int | None:
        if 0 <= number <= LAST_LEVEL:
            return number
        self._report(SETTINGS[key], SETTINGS[key].wrong_kind, key)
        return None

    def text(self, key: str, text: str, place: str = "") -> str:
        """Only a title or a name is shortened here. The rest are cut where they are shown."""
        setting = SETTINGS[key]
        if len(text) > setting.longest:
            if not setting.strict:
                self._warn(tr(_LONG_TEXT, key=place or key, most=setting.longest))
            elif (fault := tr(_LONG_NAME, most=setting.longest)) not in self.faults:
                self.faults.append(fault)
        return text[: setting.longest] if setting.strict else text

    def by_room(self, name: str, table: dict[str, object]) -> dict[int, str]:
        setting, texts = SETTINGS[name], {}
        for key, text in table.items():
            place = tr("{key} under [{table}]", key=quote(key), table=name)
            if (number := exit_number(key)) is None or not isinstance(text, str):
                if setting.strict:
                    self._report(setting, _BAD_NAME, quote(key))
                elif name == "themes" and isinstance(text, dict):
                    self._warn(tr(_THEME_AMONG_ROOMS, key=place))
                elif key in SETTINGS:
                    self._warn(tr("{key} is ignored. Move it to the top of the file.", key=place))
                else:
                    self._report(setting, _BAD_ENTRY, place)
            elif name == "themes" and text.strip().lower() not in self._themes:
                cause = tr("{key} is {value}, which is no theme.", key=place, value=quote(text))
                self._warn(cause, text, self._content.themes)
                texts[number] = text
            else:
                texts[number] = self.text(name, text, place)
        return texts

    @cached_property
    def _themes(self) -> set[str]:
        """With those that are wrongly declared, which have a problem of their own."""
        declared = (each.code for each in self._content.own.entries if each.kind is Kind.THEME)
        return {*self._content.themes, *declared}

    def _report(self, setting: Setting, sentence: str, key: str) -> None:
        report = self.faults.append if setting.strict else self._warn
        report(tr(sentence, key=key, example=tr(setting.example), last=LAST_LEVEL))

    def _warn(self, cause: str, word: str = "", known: Collection[str] = ()) -> None:
        """With `known`, it goes on to say which of them `word` was probably meant to be."""
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(f"{cause} {_nearest(word, known)}" if known else cause)


def _nearest(word: str, known: Collection[str]) -> str:
    if near := get_close_matches(word[:40].lower(), known, n=1, cutoff=0.55):
        return tr("Did you mean {word}?", word=near[0])
    return tr("Use one of: {words}.", words=", ".join(known))


_ROOM_TEXTS = Setting(dict, _BAD_TABLE, SettingsReader.by_room, LONGEST_ROOM_TEXT)
SETTINGS: dict[str, Setting] = {
    "title": Setting(str, _BAD_TITLE, SettingsReader.text, strict=True),
    "final": Setting(int, _BAD_FINAL, SettingsReader.level, strict=True),
    "names": Setting(dict, _BAD_NAMES, SettingsReader.by_room, strict=True),
    "author": Setting(str, _BAD_TEXT, SettingsReader.text),
    "remix_of": Setting(str, _BAD_TEXT, SettingsReader.text),
    "intro": Setting(str, _BAD_TEXT, SettingsReader.text, LONGEST_STORY),
    "ending": Setting(str, _BAD_TEXT, SettingsReader.text, LONGEST_STORY),
    "themes": _ROOM_TEXTS._replace(example='3 = "forge"'),
    "texts": _ROOM_TEXTS._replace(example=mark('3 = "It smells of smoke."')),
}
