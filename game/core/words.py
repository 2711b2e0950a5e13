"""Translates sentences into the language in use, which is English until a program chooses another.

Pass a whole sentence with named placeholders: `tr("{path} is empty.", path=path)`.
Translate when the sentence is shown and never on import, as the language can change.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from string import Formatter

_catalogue = NullTranslations()


class Verbatim(str):
    """A designer's own words. `tr` never fills their braces, nor takes them for the game's own."""

    campaign = ""
    """The title of their campaign, under which the catalogues have a bundled one's words."""

    @classmethod
    def of(cls, words: str, campaign: str) -> "Verbatim":
        made = cls(words)
        made.campaign = campaign
        return made


def set_catalogue(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(sentence: str, /, **places: object) -> str:
    if isinstance(sentence, Verbatim):
        return trc(sentence.campaign, sentence) if sentence.campaign else sentence
    # gettext would translate the empty string as the catalogue's header.
    return _filled(sentence and _catalogue.gettext(sentence), places)


def trn(one: str, many: str, count: int, /, **places: object) -> str:
    """The singular or plural, as `count` requires. It also fills the placeholder `{count}`."""
    return _filled(_catalogue.ngettext(one, many, count), {"count": count, **places})


def trc(context: str, sentence: str, /, **places: object) -> str:
    """For English words that have more than one meaning. `context` says which."""
    return _filled(_catalogue.pgettext(context, sentence), places)


def mark(sentence: str) -> str:
    """Put a sentence in the catalogues without translating it yet. Call `tr` when it is shown."""
    return sentence


def mark_plural(one: str, many: str) -> tuple[str, str]:
    """As `mark`, for `trn`."""
    return one, many


def figure(value: float, spec: str = "") -> str:
    """`format`, with the language's decimal and thousands marks. `tr` formats numbers this way."""
    marks = {ord("."): trc("decimal mark", "."), ord(","): trc("thousands mark", ",")}
    return format(value, spec).translate(marks)


def and_list(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def or_list(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return tr("{others} or {last}", others=", ".join(others), last=last) if others else last


class _Filler(Formatter):
    def format_field(self, value: object, spec: str) -> str:
        return figure(value, spec) if isinstance(value, int | float) else format(value, spec)


def _filled(sentence: str, places: dict[str, object]) -> str:
    return _Filler().vformat(sentence, (), places) if places else sentence
