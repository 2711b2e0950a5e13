"""A designer's own words in play: titles, credits, the introduction and the ending."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from game.art.fonts import NO_FONT, can_draw
from game.art.pixel_font import has_glyphs
from game.art.text_images import PLAIN
from game.content.tiles import PLAYER
from game.core import colours
from game.core.ticks import seconds
from game.core.words import tr
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.manifest import LONGEST_STORY, Manifest
from game.storage.paths import real
from game.ui.render.canvas import Canvas, LargePrint, Style
from game.ui.widgets.menu import Choice
from game.ui.widgets.panels import paint_overlay
from game.ui.widgets.styles import HEADING, MEDIUM, ROW, SMALL

_TEXT_WIDTH = 240
_PITCH, _LINES_A_PAGE = 10, 9
_LETTERS_A_SECOND = 15


def title_of(manifest: Manifest) -> str:
    return manifest.translated(manifest.title) if manifest.title else ""


def room_name(manifest: Manifest, number: int) -> str:
    name = manifest.names.get(number)
    return manifest.translated(name) if name else tr("Level {level}", level=number)


def campaign_title(campaign: Campaign, folder: Path) -> str:
    file_name = folder.stem if campaign.source.is_pack else real(folder).name
    return title_of(campaign.manifest) or file_name or str(folder)


def by_line(manifest: Manifest) -> str:
    author = " ".join((manifest.author or "").split())
    return author and tr("by {author}", author=author)


def credit_lines(manifest: Manifest) -> list[str]:
    """The lines that name a campaign's author and the campaign that it remixes, if any."""
    original = " ".join((manifest.remix_of or "").split())
    remix = original and tr("A remix of {original}", original=original)
    return [line for line in (by_line(manifest), remix) if line]


class Story:
    """A card of text over the room, read a page at a time."""

    def __init__(self, heading: str, text: str, last_label: str, subheading: str = "") -> None:
        self._heading, self._last_label = heading, last_label
        self._text = text.strip()[:LONGEST_STORY]
        self._subheading = subheading if can_draw(self._text) else tr(NO_FONT)
        self._page, self._pages = 0, 1

    def choice(self, close: Callable[[], None]) -> Choice:
        """The menu's only row, which turns the page. On the last page it calls `close`."""
        if self._page + 1 >= self._pages:
            return Choice(self._last_label, close)
        label = tr("Next ({page} of {pages})", page=self._page + 1, pages=self._pages)
        return Choice(label, self._turn_page)

    def _turn_page(self) -> None:
        self._page += 1

    def paint(self, canvas: Canvas) -> float:
        """Returns the y at which its menu starts."""
        style = one_face(self._text, MEDIUM)
        pages = pages_of(canvas, self._text, _TEXT_WIDTH, _LINES_A_PAGE)
        self._page, self._pages = min(self._page, len(pages) - 1), len(pages)
        top, height = 34 if self._subheading else 26, _PITCH * max(map(len, pages))
        card = paint_overlay(canvas, _TEXT_WIDTH + 24, top + height + ROW + 12)
        middle, y = card.centre[0], card.y
        canvas.text(self._heading, (middle, y + 13), HEADING, colours.GOLD, "centre", _TEXT_WIDTH)
        canvas.text(self._subheading, (middle, y + 25), SMALL, colours.MUTED, "centre", _TEXT_WIDTH)
        canvas.large = LargePrint(self._heading, paragraphs(pages[self._page]))
        first = (middle, y + top + _PITCH / 2)
        canvas.lines(pages[self._page], first, _PITCH, style, align="centre")
        return y + top + height + 5


def introduction(world: World) -> Story | None:
    """The campaign's opening text, unless the run was resumed or starts in a later room."""
    manifest, start = world.campaign.manifest, world.checkpoint
    at_start = start.rooms_entered == 1 and world.room_state.plan.room[start.start_cell] == PLAYER
    if not (at_start and manifest.intro and manifest.intro.strip()):
        return None
    heading = title_of(manifest) or tr("Introduction")
    credits = ". ".join(credit_lines(manifest))
    return Story(heading, manifest.translated(manifest.intro), tr("Begin"), credits)


def ending(world: World) -> Story | None:
    text = ending_text(world.campaign.manifest)
    return Story(tr("The end"), text, tr("Continue")) if text else None


def ending_text(manifest: Manifest) -> str:
    return manifest.translated(manifest.ending or "").strip()[:LONGEST_STORY]


def paragraphs(lines: list[str]) -> list[str]:
    """Undo the wrapping of a page."""
    return [" ".join(run) for is_text, run in groupby(lines, bool) if is_text]


def reading_time(text: str) -> int:
    return seconds(4 + len(text) / _LETTERS_A_SECOND)


def one_face(text: str, style: Style) -> Style:
    """One font for the whole text. The canvas would choose line by line, and might mix two."""
    return style if has_glyphs(text) else Style(PLAIN, style.size * 0.6)


def pages_of(canvas: Canvas, text: str, width: float, most: int) -> list[list[str]]:
    """A page ends with a paragraph where it can, and neither begins nor ends with a blank line."""
    lines, pages = canvas.wrap(text, one_face(text, MEDIUM), width), []
    rest = [
        line.strip()
        for line, last in zip(lines, ("", *lines), strict=False)
        if line.strip() or last.strip()
    ]
    while len(rest) > most:
        breaks = (n for n in range(most, max(0, most // 2 - 1), -1) if not rest[n])
        cut = next(breaks, most)
        pages.append(rest[:cut])
        rest = rest[cut + (not rest[cut]) :]
    return [*pages, rest]
