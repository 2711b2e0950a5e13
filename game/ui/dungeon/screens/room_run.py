"""One room played alone, against its par and the player's ghost."""

from functools import partial

from game.art.filters import spectral
from game.core import colours
from game.core.words import mark, tr
from game.dungeon.analysis.challenges.attempt import Attempt, Failure, Score
from game.dungeon.progress.solo_room import SoloRoom
from game.dungeon.progress.stores.ghosts import GAP, BestTrail, Footprint
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import centre, distance
from game.dungeon.rules.world import World
from game.dungeon.runs.log import TryLog
from game.storage.preferences.settings import difficulty_name
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.poses import STRIDE_TICKS
from game.ui.dungeon.play import hud, medals
from game.ui.dungeon.play.screen import MENU_DELAY, Mode, PlayScreen
from game.ui.dungeon.play.strip import Remark
from game.ui.dungeon.play.titles import room_name
from game.ui.platform.device import Device
from game.ui.platform.window import Window
from game.ui.render import textures
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import Card, Figures
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import SMALL

_PAR_SECONDS_IN_PLAY, _PAR_SECONDS_AT_REST = 0.002, 0.008  # Spent on the par in each frame.
_FADE_TICKS = 20
_FAILURES = {
    Failure.WRONG_EXIT: mark("That exit does not lead on. Take one with a flag."),
    Failure.PRIZE_LEFT: mark("You left a marked prize behind."),
    Failure.BURNT_OUTSIDE: mark("The fire that you carried out would kill you."),
}


class RoomRun(PlayScreen):
    world: Attempt
    log: TryLog
    leave_label = mark("Choose a room")
    replay_kind = "room"
    timer_settings = ("alone", "always")
    can_lower_difficulty = False

    def __init__(self, solo: SoloRoom, leave: Action, go_on: Action | None = None) -> None:
        """`go_on` opens the next room, if one has been reached."""
        self.solo, self._go_on = solo, go_on
        self.log = TryLog(solo.book, Window.current.notify, alone=True)
        super().__init__(solo.attempt(), leave)

    def start(self, world: World) -> None:
        super().start(world)
        self.waiting, self.run.view.golden = True, self.solo.book.golden
        self._medals_before = self.solo.medals
        self._bests_before = self.solo.standing.best, self.solo.eased_standing.best
        self._ghost = self.solo.stored_ghost.read()
        self._trail = [Footprint.of(world.player)]

    def room_title(self) -> str:
        return room_name(self.world.campaign.manifest, self.solo.number)

    def won_title(self) -> str:
        return self.room_title()

    def timer_text(self) -> str:
        time, par = hud.exact_time(self.world.ticks), self.solo.standing.par
        return tr("{time}   par {par}", time=time, par=hud.exact_time(par.ticks)) if par else time

    def figures(self) -> Figures:
        best = (self.solo.eased_standing if self.eased else self.solo.standing).best
        before = self._bests_before[self.eased]
        figures = [(tr("Time"), hud.exact_time(self.world.ticks))]
        if best:
            beaten = before is not None and best.ticks < before.ticks
            figures.append((hud.best_label(beaten, self.eased), hud.exact_time(best.ticks)))
        blows, burns = self.world.harm
        return [*figures, (tr("Blows"), str(blows)), (tr("Burns"), str(burns))]

    def pause_figures(self) -> Figures:
        return self.figures()

    def continue_choices(self) -> Choices:
        if self.paused:
            return super().continue_choices()
        again = Choice(tr("Try again"), self.restart_room)
        cleared = isinstance(self.world.result, Score)
        return [again, Choice(tr("Next room"), self._go_on)] if cleared and self._go_on else [again]

    def restart_room(self) -> None:
        if self.mode is Mode.PLAYING and self.world.ticks:
            self.log.note(self.world, Controls(restart=True))
        if self.struggle.stranded or isinstance(self.world.result, Failure):
            self.struggle.fail()
        self.keep()
        self.start(self.solo.attempt())

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.solo.awaits_par:
            racing = self.playing and not self.waiting
            self.solo.work_out_par(_PAR_SECONDS_IN_PLAY if racing else _PAR_SECONDS_AT_REST)
            self.refresh()

    def on_play_control(self, control: str) -> None:
        self.waiting = self.waiting and control in ("confirm", "back")

    @property
    def restarts_by_key(self) -> bool:
        return True

    def react(self, happened: list[events.Event]) -> None:
        super().react(happened)
        world = self.world
        if isinstance(world.result, Score):
            self.solo.note_clear(world.result, self._trail, self.eased)
        if world.result:
            self.window.speaker.play("win" if isinstance(world.result, Score) else "wrong")
            self.switch(Mode.WON, MENU_DELAY // 2)
        elif world.ticks % GAP == 0:
            self._trail.append(Footprint.of(world.player))

    def paint_over_room(self, painter: RoomPainter) -> None:
        challenge, gone = self.solo.challenge, self.world.room_state.things.gone
        wanted = [prize for prize in challenge.prizes if prize not in gone]
        for prize in wanted:
            painter.put("effects/pointer", centre(prize), lift=11 + painter.clock // 15 % 2)
        for door in challenge.room.exits:
            if door not in challenge.goals or (wanted and self.world.room_state.opened):
                painter.put("medals/no_way", centre(door))
            else:
                painter.put("medals/flag", centre(door), painter.clock // 15)
        if self._ghost and self.window.settings.ghost:
            self._paint_ghost(painter, self._ghost)

    def hints(self) -> list[Remark]:
        if not self.waiting:
            return []
        text = tr("Press the button, and leave by a flag. Move to begin.")
        if self.solo.challenge.prizes:
            text = tr("Take what is marked, press the button and leave. Move to begin.")
        if self.window.device is not Device.TOUCH:
            text += "      " + self.in_own_keys(mark("{restart}: start again"))
        return [Remark(text)]

    def outcome(self) -> Card:
        result = self.world.result
        if isinstance(result, Failure):
            return Card(tr("Not cleared"), colours.RED, [tr(_FAILURES[result])])
        if not isinstance(result, Score):
            return super().outcome()
        difficulty = difficulty_name(self.world.difficulty)
        line = tr("{room}, on {difficulty}", room=self.room_title(), difficulty=difficulty)
        prizes = partial(medals.paint_medal_rows, solo=self.solo, before=self._medals_before)
        return Card(tr("Cleared!"), colours.GOLD, [line], self.figures(), prizes)

    def _paint_ghost(self, painter: RoomPainter, ghost: BestTrail) -> None:
        """The best run so far. It fades near the player and the enemies, so as not to hide them."""
        tick = self.world.ticks
        at, footprint = ghost.place(tick), ghost.footprint(tick)
        gone = max(0, tick - ghost.ticks) / _FADE_TICKS
        bodies = (self.world.player, *self.world.room_state.enemies)
        if (opacity := min(1 - gone, *(distance(at, body.at) for body in bodies))) <= 0:
            return
        moving = at != ghost.place(tick + GAP)
        pose, frame = ("attack_", 1) if footprint.swinging else ("", moving * tick // STRIDE_TICKS)
        sheet = self.world.campaign.content.player_sheet
        cutout = textures.cutout(sheet / f"{pose}{footprint.facing}", frame, spectral)
        painter.draw(cutout, at, tint=colours.faded(colours.WHITE, 0.6 * opacity))
        x, y = painter.place(at)
        green = colours.faded(colours.GREEN, opacity)
        self.canvas.text(tr("best"), (x, y - 11), SMALL, green, "centre")
