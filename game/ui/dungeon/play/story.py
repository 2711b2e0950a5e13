"""A designer's own words in play: the introduction, rooms' texts, signs and the ending."""

import re
from collections.abc import Callable

from game.art.fonts import NO_FONT, can_draw
from game.art.sheets import TILE
from game.content.tiles import PLAYER
from game.core import colours
from game.core.sheets import Sprite
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.rules.world import World
from game.level.manifest import LONGEST_ROOM_TEXT, LONGEST_STORY, Manifest
from game.level.room import HEIGHT, find_tiles
from game.ui.dungeon.play.titles import credit_lines, room_name, title_of
from game.ui.render.canvas import Canvas, LargePrint, Style
from game.ui.render.rect import Rect
from game.ui.widgets.long_text import one_face, pages_of, paragraphs
from game.ui.widgets.menu import Choice
from game.ui.widgets.panels import paint_overlay, paint_panel
from game.ui.widgets.styles import HEADING, MEDIUM, PLAY_AREA, ROW, SMALL

_TEXT_WIDTH = 240
_PAGE_HEIGHT = 91
_LETTERS_A_SECOND = 15
_SPEECH_WIDTH, _SPEECH_LINES = 300, 4
_PORTRAIT = 2 * TILE + 4
_LONGEST_ENTRY_LINE = 200
_NOTHING_TO_SAY = mark("Nothing to tell today. Safe travels!")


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
        size, pitch = _type_of(canvas)
        style = one_face(self._text, size)
        pages = pages_of(canvas, self._text, _TEXT_WIDTH, _PAGE_HEIGHT // pitch, size)
        self._page, self._pages = min(self._page, len(pages) - 1), len(pages)
        top, height = 34 if self._subheading else 26, pitch * max(map(len, pages))
        card = paint_overlay(canvas, _TEXT_WIDTH + 24, top + height + ROW + 12)
        middle, y = card.centre[0], card.y
        canvas.text(self._heading, (middle, y + 13), HEADING, colours.GOLD, "centre", _TEXT_WIDTH)
        canvas.growing_text(
            self._subheading, (middle, y + 25), SMALL, colours.MUTED, "centre", _TEXT_WIDTH
        )
        canvas.large = LargePrint(self._heading, paragraphs(pages[self._page]))
        first = (middle, y + top + pitch / 2)
        canvas.lines(pages[self._page], first, pitch, style, align="centre")
        return y + top + height + 5


class Speech(Story):
    """What a sign or a character says, on the half of the room where the player is not."""

    def __init__(self, name: str, text: str, portrait: Sprite | None, at_top: bool) -> None:
        super().__init__(name, text, tr("Close"))
        self._portrait, self._at_top = portrait, at_top

    def paint(self, canvas: Canvas) -> float:
        indent = _PORTRAIT + 15 if self._portrait else 9
        size, pitch = _type_of(canvas)
        width, style = _SPEECH_WIDTH - indent - 9, one_face(self._text, size)
        pages = [
            page
            for paragraph in re.split(r"\n\s*\n", self._text)
            for page in pages_of(canvas, paragraph, width, _SPEECH_LINES, style)
        ]
        self._page, self._pages = min(self._page, len(pages) - 1), len(pages)
        height = pitch * max(2, *map(len, pages))
        card = PLAY_AREA.centred(_SPEECH_WIDTH, 17 + height + ROW + 6)
        card = card._replace(y=PLAY_AREA.y + 1 if self._at_top else PLAY_AREA.bottom - card.height)
        paint_panel(canvas, card)
        if self._portrait:
            frame = Rect(card.x + 8, card.y + 8, _PORTRAIT, _PORTRAIT)
            canvas.bordered_box(frame, colours.RAISED, colours.HOVER)
            canvas.sprite(self._portrait, frame.centre, zoom=2)
        x = card.x + indent
        heading = self._subheading or self._heading
        canvas.growing_text(heading, (x, card.y + 10), MEDIUM, colours.GOLD, max_width=width)
        canvas.large = LargePrint(self._heading, paragraphs(pages[self._page]))
        canvas.lines(pages[self._page], (x, card.y + 17 + pitch / 2), pitch, style)
        return card.y + 18 + height


def speech(world: World, token: str) -> Speech:
    """What the player reads on walking into a tile that says something."""
    manifest, sign = world.campaign.manifest, world.room_state.room.content.tile_of(token)
    written = manifest.said_by(sign, world.number)
    text = manifest.translated(written) if written.strip() else tr(_NOTHING_TO_SAY)
    return Speech(tr(sign.name), text, sign.icon, _is_low(world))


def room_text(world: World) -> Speech | None:
    if not (text := _room_text(world)):
        return None
    return Speech(room_name(world.campaign.manifest, world.number), text, None, _is_low(world))


def entry_line(world: World) -> str:
    """The room's text on one line, if it is short enough to read in play and no sign holds it."""
    if _a_sign_holds_the_text(world) or _has_long_text(world):
        return ""
    return " ".join(_room_text(world).split())


def entry_speech(world: World) -> Speech | None:
    """The room's text, if play must wait while it is read."""
    return room_text(world) if _has_long_text(world) and not _a_sign_holds_the_text(world) else None


def _room_text(world: World) -> str:
    manifest = world.campaign.manifest
    written = manifest.texts.get(world.number, "")
    return manifest.translated(written).strip()[:LONGEST_ROOM_TEXT] if written else ""


def _has_long_text(world: World) -> bool:
    """As it was written, so that a room begins the same way in every language."""
    return len(world.campaign.manifest.texts.get(world.number, "").strip()) > _LONGEST_ENTRY_LINE


def _a_sign_holds_the_text(world: World) -> bool:
    return bool(find_tiles(world.room_state.room, lambda tile: tile.says and not tile.text.strip()))


def _type_of(canvas: Canvas) -> tuple[Style, int]:
    """The style of a story, and the pitch of its lines."""
    return (HEADING, 13) if canvas.larger_text else (MEDIUM, 10)


def _is_low(world: World) -> bool:
    return world.player.y > HEIGHT / 2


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


def reading_time(text: str) -> int:
    return seconds(4 + len(text) / _LETTERS_A_SECOND)
