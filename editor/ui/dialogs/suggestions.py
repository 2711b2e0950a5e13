"""Harder and Easier: variations of the open room, shown as the bot confirms them."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import eq

from editor.analysis.suggestions import BackgroundSearch
from editor.ui.dialogs.basic import LINE, Answers, paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, HEADING, NOTE, STRONG, Command, Widgets
from game.art.averaging import averaged
from game.art.rooms.room_image import room_image
from game.core import colours
from game.core.words import figure, tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.rating import HARDEST, Rating
from game.dungeon.analysis.suggestions.search import note_on
from game.dungeon.analysis.suggestions.searcher import WANTED, Progress, Request, Suggestion
from game.level.room import HEIGHT, WIDTH, Room
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture

_NOTCH = 0.5
_CELL, _MARGIN, _GAP = 15, 6, 8
_CARD_WIDTH, _CARD_HEIGHT = WIDTH * _CELL + 2 * _MARGIN, HEIGHT * _CELL + 2 * _MARGIN + 116
_WIDTH = WANTED * (_CARD_WIDTH + _GAP) - _GAP


class Variations(Dialog):
    def __init__(
        self,
        request: Request,
        theme: str,
        apply: Callable[[Suggestion], object],
        learn: Callable[[Course, Rating], object],
    ) -> None:
        """`learn` is given the room's own rating, which the search completes."""
        self.search = BackgroundSearch(request)
        self._theme, self._apply, self._learn = theme, apply, learn
        self._chosen = 0
        self._shown: tuple[Suggestion, ...] = ()
        """As last painted. A nearer variation may since have taken the first place."""
        self._painted: object = None

    @property
    def has_news(self) -> bool:
        return self._painted != (self.search.running, self.search.progress)

    def paint(self, ui: Widgets) -> None:
        running, progress = self._painted = self.search.running, self.search.progress
        self._shown = progress.found
        answers: Answers = [(tr("Other ideas"), self._try_again), (tr("Cancel"), self.close)]
        body = paint_frame(ui, self._title, _WIDTH, _CARD_HEIGHT + 80, answers, -1)
        top, rest = body.cut_top(26)
        scale, cards = rest.cut_top(42)
        ui.canvas.text(self._about(progress), (top.x, top.y + 8), BODY, colours.MUTED)
        self._paint_scale(ui, scale._replace(height=30))
        for place in range(WANTED):
            card = Rect(cards.x + place * (_CARD_WIDTH + _GAP), cards.y, _CARD_WIDTH, _CARD_HEIGHT)
            if progress.before and place < len(progress.found):
                self._paint_card(ui, card, place, progress.found[place], progress.before)
            else:
                ui.canvas.box(card, colours.NIGHT)
                text = tr("Looking...") if running else tr("None found")
                ui.canvas.text(text, card.centre, BODY, colours.FAINT, "centre")
        self._paint_status(ui, Rect(body.x, body.bottom + 14, body.width - 230, 32), running)

    def press(self, keys: str) -> None:
        step = {"Right": 1, "Tab": 1, "Left": -1, "Shift+Tab": -1}.get(keys, 0)
        self._chosen = (self._chosen + step) % max(1, len(self._shown))
        if keys == "Enter" and self._shown:
            self.close(partial(self._apply, self._shown[self._chosen]))
        elif keys == "Space":
            self._try_again()
        elif keys.isdecimal():
            self._aim(int(keys))
        elif keys in ("Up", "Down") and (target := self.search.request.target) is not None:
            self._aim(min(max(target + (_NOTCH if keys == "Up" else -_NOTCH), 0), HARDEST))
        elif keys == "Esc":
            self.close()

    def on_close(self) -> None:
        self.search.cancel()
        if before := self.search.progress.before:
            self._learn(self.search.request.course, before)

    def _try_again(self) -> None:
        self._restart(self.search.request._replace(seed=self.search.request.seed + 1))

    def _aim(self, target: float) -> None:
        if target != self.search.request.target:
            self._restart(self.search.request._replace(target=target, seed=0))

    def _restart(self, request: Request) -> None:
        self.search.cancel()
        again = request._replace(rating=self.search.progress.before or request.rating)
        self.search, self._chosen, self._shown = BackgroundSearch(again), 0, ()

    @property
    def _title(self) -> str:
        request = self.search.request
        if request.target is not None:
            return tr("Variations near {target:g}", target=request.target)
        return tr("Harder variations") if request.harder else tr("Easier variations")

    def _paint_scale(self, ui: Widgets, row: Rect) -> None:
        row = row.cut_left(ui.label(tr("Aim for a difficulty"), row, BODY, colours.TEXT) + 12)[1]
        targets = [notch * _NOTCH for notch in range(round(HARDEST / _NOTCH) + 1)]
        texts = [figure(target, "g") for target in targets]
        for box, target, text in zip(ui.shares(row, texts), targets, texts, strict=True):
            is_chosen = partial(eq, target, self.search.request.target)
            ui.button(box, Command(text, partial(self._aim, target), active=is_chosen), text)

    def _about(self, progress: Progress) -> str:
        if not progress.before:
            return tr("The bot is rating the room as it is.")
        if progress.before.is_baffled:
            return tr("No figure: the bot's players cannot solve this room.")
        now = tr("The room is now {rating}.", rating=_rated(progress.before))
        if self.search.request.kept:
            return f"{now} " + tr("The selected cells are left alone.")
        return f"{now} " + tr("To keep a part of it as it is, select that part first.")

    def _paint_status(self, ui: Widgets, rect: Rect, running: bool) -> None:
        search = self.search
        if running:
            bar = Rect(rect.x, rect.centre[1] - 4, 240, 8)
            ui.canvas.box(bar, colours.NIGHT)
            ui.canvas.box(bar._replace(width=bar.width * search.progress.done), colours.GOLD)
            text = tr("Each is proved, and rated in full.")
            ui.canvas.text(text, (bar.right + 12, rect.centre[1]), BODY, colours.MUTED)
        elif note := search.failure or note_on(search.request, search.progress):
            ui.label(note, rect, BODY, colours.GOLD)
        else:
            ui.label(tr("Click one to apply it. Undo takes it back."), rect, BODY, colours.MUTED)

    def _paint_card(
        self, ui: Widgets, card: Rect, place: int, found: Suggestion, before: Rating
    ) -> None:
        canvas = ui.canvas
        hovered = ui.clickable(card, partial(self.close, partial(self._apply, found)))
        canvas.box(card, colours.HOVER if hovered else colours.RAISED)
        if place == self._chosen:
            canvas.outline(card, colours.GOLD)
        picture, words = card.inset(_MARGIN).cut_top(HEIGHT * _CELL)
        canvas.image(_picture(found.room, self._theme, round(_CELL * canvas.unit)), picture)
        for x, y in found.idea.cells:
            box = Rect(picture.x + x * _CELL, picture.y + y * _CELL, _CELL, _CELL)
            canvas.outline(box.inset(-1), colours.WHITE)
        words = words.inset(4, 0)
        canvas.text(_rated(found.rating), (words.x, words.y + 19), HEADING)
        step = round(found.rating.difficulty, 1) - round(before.difficulty, 1)
        colour = colours.RED if step > 0 else colours.GREEN
        canvas.text(figure(step, "+.1f"), (words.right, words.y + 19), STRONG, colour, "right")
        lines = canvas.wrap(found.idea.summary, BODY, words.width)
        if len(lines) <= 3:
            canvas.lines(lines, (words.x, words.y + 46), LINE, BODY)
        else:
            lines = canvas.wrap(found.idea.summary, NOTE, words.width)
            canvas.lines(lines[:5], (words.x, words.y + 44), 15, NOTE)


def _rated(rating: Rating) -> str:
    return f"{figure(rating.difficulty, '.1f')} ± {figure(rating.error, '.1f')}"


@lru_cache(maxsize=WANTED)
def _picture(room: Room, theme: str, cell: int) -> Texture:
    """At its size on screen, since the renderer scales by nearest neighbour."""
    return Texture(averaged(room_image(room, theme), WIDTH * cell, HEIGHT * cell))
