"""What the pause screen offers to someone who finds a room too hard: a nudge, and the bot's way."""

from game.core import colours
from game.core.words import tr
from game.dungeon.analysis.stranding import stranded
from game.dungeon.analysis.walkthrough import Nudge
from game.dungeon.progress.struggle import Struggle
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.tuning import HEART_HEALTH
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import World
from game.level.room import WIDTH
from game.storage.preferences.settings import difficulty_name
from game.ui.dungeon.play import hud
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.show_me import ShowMeScreen
from game.ui.render.rect import Rect
from game.ui.settings.screen import speed_choice
from game.ui.widgets.long_text import one_face
from game.ui.widgets.menu import Choice, Choices, MenuScreen
from game.ui.widgets.panels import paint_panel
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import PLAY_AREA, ROW, SMALL, prose

_SEARCH_SECONDS = 0.008  # In each frame.
_PANEL_WIDTH, _MARGIN, _NOTE_LINES = 150, 6, 3


def easier_choice(world: World, lower: Action) -> Choices:
    """The row that lowers the run's difficulty, unless it is the easiest."""
    if (easier := world.rules.easier_than(world.difficulty)) is None:
        return []
    hearts = (DIFFICULTIES[easier].full_health + world.checkpoint.bonus_health) // HEART_HEALTH
    note = tr("{count} hearts, for the rest of the run. This room starts again.", count=hearts)
    return [
        Choice(tr("Play on {difficulty}", difficulty=difficulty_name(easier)), lower, note=note)
    ]


class HelpScreen(MenuScreen):
    """A panel over the half of the room that the nudge does not point at."""

    def __init__(
        self,
        play: MenuScreen,
        world: World,
        view: RoomView,
        struggle: Struggle,
        more_rows: Choices,
        on_shown: Action,
    ) -> None:
        """It goes back to `play`. `on_shown` is called as Show me begins."""
        super().__init__()
        self._play, self.music, self._world, self._view = play, play.music, world, view
        self._more_rows, self._on_shown = more_rows, on_shown
        self._walkthrough = struggle.walkthrough(world)
        killer = world.campaign.content.tokens.get(struggle.killer) if self._walkthrough else None
        self._tip = tr(killer.hint) if killer else ""
        self._nudge = self._nudge_now()

    def choices(self) -> Choices:
        rows = [Choice(tr("Back"), self._play.show), speed_choice(self.window), *self._more_rows]
        if self._walkthrough and self._walkthrough.inputs:
            note = tr("Watch the bot play this room. Then it is yours again, as you left it.")
            rows.append(Choice(tr("Show me"), self._show, note=note))
        return rows

    def on_escape(self) -> None:
        self.window.speaker.play("back")
        self._play.show()

    def on_update(self, delta_time: float) -> None:
        if self._walkthrough and not self._walkthrough.finished:
            self._walkthrough.work(_SEARCH_SECONDS)
            self._nudge = self._nudge_now()
            self.refresh()

    def paint(self) -> None:
        canvas, (text, cell) = self.canvas, self._nudge
        self._view.paint(self._world.room_state)
        hud.paint_hud(canvas, self._world, tr("Help"), goal=False)
        on_the_left = (cell or self._world.player.cell).x >= WIDTH / 2
        if cell:
            self._paint_marker(cell.name, self._view.painter.place(centre(cell)))
        width, (size, pitch) = _PANEL_WIDTH - 2 * _MARGIN, prose(canvas)
        menu_height = ROW * len(self.choices()) + 2 + pitch * _NOTE_LINES
        most = int((PLAY_AREA.height - menu_height - 3 * _MARGIN) // pitch)
        for said in (f"{text} {self._tip}".strip() if self._tip != text else text, text):
            if len(lines := canvas.wrap(said, style := one_face(said, size), width)) <= most:
                break
        height = pitch * min(most, len(lines)) + menu_height + 3 * _MARGIN
        panel = PLAY_AREA.centred(_PANEL_WIDTH, height)
        panel = panel._replace(x=2 if on_the_left else PLAY_AREA.right - _PANEL_WIDTH - 2)
        paint_panel(canvas, panel)
        canvas.large.lines.append(said)
        x, y = panel.centre[0], panel.y + _MARGIN
        canvas.lines(lines[:most], (x, y + pitch / 2), pitch, style, colours.GOLD, "centre")
        y += pitch * min(most, len(lines)) + _MARGIN
        if self._walkthrough and not self._walkthrough.finished:
            bar = Rect(panel.x + _MARGIN, y - 4, width, 1.5)
            canvas.box(bar, colours.RAISED)
            canvas.box(bar._replace(width=width * self._walkthrough.share_spent), colours.GOLD)
        self.paint_menu(y, width, x)
        note = canvas.wrap(self.choice.note, size, width)[:_NOTE_LINES]
        canvas.lines(note, (x, y + ROW * len(self.choices()) + pitch), pitch, size, align="centre")

    def _nudge_now(self) -> Nudge:
        if self._walkthrough is None:
            return Nudge(tr("If a room holds you up, there will be a nudge here."))
        if not self._walkthrough.finished:
            return Nudge(tr("The bot is looking for a way..."))
        if not (self._walkthrough.inputs and stranded(self._world)):
            return self._walkthrough.nudge(self._world.room_state)
        # It may point at something that has been used up.
        text, cell = self._walkthrough.nudge(self._walkthrough.start.room_state)
        return Nudge(f"{tr('First restart the room.')} {text}", cell)

    def _paint_marker(self, name: str, at: tuple[float, float]) -> None:
        canvas, frame = self.canvas, Rect(at[0] - 9, at[1] - 9, 18, 18)
        canvas.outline(frame.inset(-1), colours.NIGHT, 3)
        canvas.outline(frame, colours.GOLD)
        tag = frame._replace(y=frame.y - 8, height=8)
        canvas.box(tag, colours.GOLD)
        canvas.text(name, tag.centre, SMALL, colours.NIGHT, "centre")

    def _show(self) -> None:
        assert self._walkthrough
        self._on_shown()
        ShowMeScreen(self._play, self._walkthrough).show()
