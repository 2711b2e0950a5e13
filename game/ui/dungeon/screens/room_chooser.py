"""The page on which a room that has been reached is chosen, to be played alone for medals."""

from collections import OrderedDict
from functools import partial

from game.art.averaging import averaged
from game.art.rooms.room_image import room_image
from game.core import colours
from game.core.words import tr
from game.dungeon.analysis.challenges.attempt import Medals
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.solo_room import SoloRoom
from game.ui.dungeon.play import hud, medals
from game.ui.dungeon.play.titles import room_name
from game.ui.dungeon.screens.room_run import RoomRun
from game.ui.platform import key
from game.ui.platform.device import Device
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture
from game.ui.settings.screen import difficulty_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import PRIZES_HEIGHT, paint_figures
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.styles import MEDIUM, PICTURE, SMALL

_COLUMNS, _ROWS = 3, 3
_PAGE = _COLUMNS * _ROWS
_PLOT, _PICTURE = (64, 42), (60, 30)
_PICTURES_KEPT = 3 * _PAGE
_PAR_SECONDS = 0.008  # Spent on the par in each frame.
_PRESSES_TO_DOUBLE = 12
_JUMPS = {key.PAGEUP: -_PAGE, key.PAGEDOWN: _PAGE, key.HOME: -(10**6), key.END: 10**6}


class RoomChooser(PageScreen):
    """Pressing up on the top row selects the difficulty. Each difficulty has its own medals."""

    def __init__(self, book: MedalBook, title: str, leave: Action) -> None:
        super().__init__(leave)
        self._book, self._title = book, title
        self._rooms, self._reached = book.rooms, book.reached()
        self._index, self._on_difficulty = 0, False
        self._presses = 0
        self._plots: dict[int, Rect] = {}
        self._pictures: OrderedDict[tuple[int, float], Texture] = OrderedDict()
        self._lacks_picture: int | None = None
        self.solo: SoloRoom | None = None

    @property
    def repeats(self) -> bool:
        return not self._on_difficulty

    def on_show_view(self) -> None:
        super().on_show_view()
        self._go_to(self._index)

    def on_update(self, delta_time: float) -> None:
        """Draw one picture or work on the par, but never both, so that input is not held up."""
        if self._lacks_picture is not None:
            self._draw_picture(self._lacks_picture)
        elif self.solo and self.solo.awaits_par:
            self.solo.work_out_par(_PAR_SECONDS)
            if not self.solo.awaits_par:
                self.refresh()

    def hold(self, source: object, control: str) -> None:
        self._presses = 0
        super().hold(source, control)

    def on_control(self, control: str) -> None:
        self._presses += 1
        rows = 2 ** min(self._presses // _PRESSES_TO_DOUBLE, 6)  # A held key gathers speed.
        steps = {"left": -1, "right": 1, "up": -_COLUMNS * rows, "down": _COLUMNS * rows}
        if control in ("back", "pause"):
            self.on_escape()
        elif self._on_difficulty and control not in ("up", "down"):
            self._turn_difficulty(-1 if control == "left" else 1)
        elif self._on_difficulty or (control == "up" and self._index < _COLUMNS):
            self._on_difficulty = control == "up" and self._presses == 1
        elif control in steps:
            self._go_to(self._index + steps[control])
        else:
            self._play(self._index)

    def touch_choices(self) -> Choices:
        name = self._name(self.solo.number) if self.solo else tr("Not reached")
        return [
            Choice(tr("Play"), partial(self._play, self._index)),
            Choice(tr("Room"), value=name, turn=lambda step: self._go_to(self._index + step)),
            difficulty_choice(self.window)._replace(turn=self._turn_difficulty, note=""),
        ]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in _JUMPS:
            self._go_to(self._index + _JUMPS[symbol])
        else:
            super().on_key_press(symbol, modifiers)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.point_at(x, y)
        for index, plot in self._plots.items():
            if plot.holds(self.pointer) and not self.pressed:
                self._go_to(index)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.menu_scroller.scroll(-int(scroll_y))
        self.refresh()

    def paint(self) -> None:
        body = self.paint_page("", PICTURE.width - 8, PICTURE.height).inset(-2, 0)
        self.canvas.large.heading = tr("Rooms and medals")
        head = body._replace(y=body.y - 17, height=15)
        grid, side = body.cut_left(_COLUMNS * _PLOT[0])
        side = side.cut_left(8)[1]
        self._paint_head(head._replace(width=grid.width).inset(2, 0))
        self._paint_difficulty(head._replace(x=side.x, width=side.width).inset(0, 2))
        self._paint_grid(grid)
        self._paint_chosen(side)

    def _paint_head(self, head: Rect) -> None:
        x, y = head.right, head.centre[1]
        for place, count in reversed(list(enumerate(medals.tally(self._medals.values())))):
            x -= self.canvas.text(str(count), (x, y), MEDIUM, align="right")
            medals.paint_medal(self.canvas, place, True, (x - 7, y), 0.75)
            x -= 17
        self.canvas.text(self._title, (head.x, y), MEDIUM, colours.GOLD, max_width=x - head.x)

    def _paint_difficulty(self, dial: Rect) -> None:
        chosen, turn = self._on_difficulty, self._turn_difficulty
        self.paint_option(dial, colours.RAISED, chosen, partial(turn, 1))
        self.canvas.text(difficulty_choice(self.window).value, dial.centre, MEDIUM, align="centre")
        for step, mark, end in ((-1, "<", dial.cut_left(14)[0]), (1, ">", dial.cut_left(-14)[1])):
            self.hotspots.append(Hotspot(end, partial(turn, step)))
            colour = colours.GOLD if chosen else colours.MUTED
            self.canvas.text(mark, end.centre, MEDIUM, colour, "centre")

    def _paint_grid(self, grid: Rect) -> None:
        total = -(-len(self._rooms) // _COLUMNS)
        rows = self.menu_scroller.rows(total, _ROWS, self._index // _COLUMNS)
        self._plots, self._lacks_picture = {}, None
        shown = range(len(self._rooms))[rows.start * _COLUMNS : rows.stop * _COLUMNS]
        for place, index in enumerate(shown):
            row, column = divmod(place, _COLUMNS)
            plot = Rect(grid.x + column * _PLOT[0], grid.y + row * _PLOT[1], *_PLOT)
            self._plots[index] = plot
            self._paint_room(index, plot)
        self.paint_scrollbar(self.menu_scroller, grid)
        jump = partial(self._drag_scrollbar, grid)
        self.hotspots.append(Hotspot(grid._replace(x=grid.right, width=6), jump, drag=jump))

    def _paint_room(self, index: int, plot: Rect) -> None:
        canvas, number = self.canvas, self._rooms[index]
        chosen = index == self._index and not self._on_difficulty
        fill = colours.RAISED if chosen else colours.NIGHT
        # A finger cannot hover, so its first tap shows the room's medals.
        action = self._go_to if self.window.device is Device.TOUCH and not chosen else self._play
        self.paint_option(plot, fill, chosen, partial(action, index))
        frame = Rect(plot.x + 2, plot.y + 2, *_PICTURE)
        canvas.box(frame, colours.PANEL)
        if number not in self._reached:
            canvas.sprite("hud/lock_closed", frame.centre, tint=colours.FAINT)
            return
        if picture := self._pictures.get((number, canvas.unit)):
            self._pictures.move_to_end((number, canvas.unit))
            canvas.image(picture, frame)
        elif self._lacks_picture is None:
            self._lacks_picture = number
        for place, won in enumerate(self._medals.get(number, Medals())):
            at = (frame.right - 21 + 8 * place, frame.bottom - 3)
            medals.paint_medal(canvas, place, won, at, 0.5)
        colour, at = colours.GOLD if chosen else colours.TEXT, (plot.centre[0], plot.bottom - 5)
        canvas.growing_text(self._name(number), at, SMALL, colour, "centre", frame.width)

    def _paint_chosen(self, side: Rect) -> None:
        canvas, solo = self.canvas, self.solo
        if solo is None:
            self.paint_lines(tr("Reach a room in the campaign to play it here."), side.inset(0, 50))
            return
        name, rest = side.cut_top(22)
        lines = canvas.wrap(self._name(solo.number), MEDIUM, name.width)[:2]
        first = (name.centre[0], name.centre[1] - 4.5 * (len(lines) - 1))
        canvas.lines(lines, first, 9, MEDIUM, align="centre")
        rows, rest = rest.cut_top(PRIZES_HEIGHT + 6)
        medals.paint_medal_rows(canvas, rows, solo)
        best = solo.standing.best or solo.eased_standing.best
        label = tr("Best, eased") if best and not solo.standing.best else tr("Best time")
        time = hud.exact_time(best.ticks) if best else "-"
        paint_figures(canvas, rest, [(label, time)])
        self.paint_button(rest.cut_top(-14)[1], tr("Play"), partial(self._play, self._index))

    def _name(self, number: int) -> str:
        return room_name(self._book.campaign.manifest, number)

    def _draw_picture(self, number: int) -> None:
        campaign, unit = self._book.campaign, self.canvas.unit
        theme = campaign.manifest.theme_of(number)
        image = room_image(campaign.levels[number].room, theme, for_players=True)
        width, height = (round(length * unit) for length in _PICTURE)
        self._pictures[number, unit] = Texture(averaged(image, width, height))
        if len(self._pictures) > _PICTURES_KEPT:
            self._pictures.popitem(last=False)
        self._lacks_picture = None
        self.refresh()

    def _drag_scrollbar(self, grid: Rect) -> None:
        if self.pointer:
            self.menu_scroller.jump((self.pointer[1] - grid.y) / grid.height)

    def _turn_difficulty(self, step: int) -> None:
        self._turn(difficulty_choice(self.window), step)
        self._open_solo()

    @property
    def _medals(self) -> dict[int, Medals]:
        return self._book.medals(self.window.settings.difficulty)

    def _go_to(self, index: int) -> None:
        index = max(0, min(index, len(self._rooms) - 1))
        if index != self._index:
            self.window.speaker.play("move")
        self._index, self._on_difficulty = index, False
        self._open_solo()
        self.refresh()

    def _open_solo(self) -> None:
        old, difficulty = self.solo, self.window.settings.difficulty
        number = self._rooms[self._index] if self._rooms else None
        if number is None or number not in self._reached:
            self.solo = None
        elif old is None or (old.number, old.difficulty) != (number, difficulty):
            self.solo = SoloRoom(self._book, number, difficulty, self.window.notify)

    def _play(self, index: int) -> None:
        self._go_to(index)
        self.window.speaker.play("select" if self.solo else "refuse")
        if self.solo:
            later = (at for at, n in enumerate(self._rooms) if at > index and n in self._reached)
            go_on = next((partial(self._play, at) for at in later), None)
            RoomRun(self.solo, self.show, go_on).show()
