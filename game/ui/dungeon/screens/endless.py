"""An endless run, and the page from which it is started."""

from datetime import date
from functools import partial

from game.content.tiles import Pickup
from game.core import colours
from game.core.dice import daily_seed, fresh_seed
from game.core.words import mark, tr
from game.dungeon.progress.earlier_records import endless_records
from game.dungeon.progress.stores.bests import Best, best_depth, best_depth_of_the_day, best_gems
from game.dungeon.progress.struggle import Struggle
from game.dungeon.rules.endless import EndlessWorld
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import World
from game.level.generate.endless_rooms import depth_of, is_richer
from game.level.manifest import Manifest
from game.storage.json_store import Report
from game.ui.dungeon.play.hud import best_label
from game.ui.dungeon.play.screen import Mode
from game.ui.dungeon.screens.earlier_records import earlier_choices
from game.ui.dungeon.screens.runs import HintedRun
from game.ui.render.rect import Rect
from game.ui.settings.screen import difficulty_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import Card, paint_figures
from game.ui.widgets.prompt import ask_seed
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import PLAY_AREA, SMALL

_ABOUT = mark("One life, and no saves. Each room ends in two doors, a safer and a richer.")
_DAILY = mark("Today's date is the seed, so everyone meets the same rooms.")
_SEED = mark("Enter one to race a friend's rooms.")


class EndlessRun(HintedRun):
    """Generated rooms, with one life."""

    can_restart = False

    def __init__(self, seed: int, difficulty: str, leave: Action) -> None:
        super().__init__(EndlessWorld(seed, difficulty), leave)

    def start(self, world: World) -> None:
        self.struggle = Struggle()
        self._compare_with_bests(world, eased=False)
        super().start(world)

    def mark_eased(self) -> None:
        self.save_progress()  # What was reached before it still counts as it did.
        super().mark_eased()
        self._compare_with_bests(self.world, eased=True)

    def _compare_with_bests(self, world: World, eased: bool) -> None:
        self._deepest, self._most_gems, today = _bests(world.difficulty, self.window.notify, eased)
        self._today = today if world.seed == daily_seed(date.today()) else None

    @property
    def depth(self) -> int:
        return depth_of(max(self.world.checkpoint.visits))

    def room_title(self) -> str:
        return tr("Depth {depth}", depth=depth_of(self.world.number))

    def save_progress(self) -> None:
        super().save_progress()
        self._deepest.offer(self.depth)
        if self._today:
            self._today.offer(self.depth)
        if gems := self.world.player.inventory[Pickup.GEM]:
            self._most_gems.offer(gems)

    def paint(self) -> None:
        super().paint()
        if self.playing and self.world.room_state.opened and not self.run.transition:
            self._paint_door_signs()

    def _paint_door_signs(self) -> None:
        for door, number in self.world.room_state.plan.exits.items():
            if number > self.world.number:
                word, colour = tr("Safer"), colours.GREEN
                if is_richer(number):
                    word, colour = tr("Richer"), colours.GOLD
                # Between the two doors, where it hides neither them nor the way to them.
                right, y = self.run.view.painter.place((door.x + 1, 3.5 if door.y < 5 else 6.5))
                style = self.canvas.grown(SMALL, PLAY_AREA.width, word)
                width = self.canvas.measure(word, style) + 6
                sign = Rect(right - width - 1, y - 5, width, 10)
                self.canvas.box(sign, colours.faded(colours.NIGHT, 0.8))
                self.canvas.text(word, sign.centre, style, colour, "centre")

    def menu(self) -> Choices:
        if self.paused:  # It cannot be continued later, so leaving shows its results first.
            end = Choice(tr("End the run"), lambda: self.switch(Mode.DEAD))
            return [*self.continue_choices(), end]
        return super().menu()

    def continue_choices(self) -> Choices:
        if self.mode is not Mode.DEAD:
            return super().continue_choices()
        seed, difficulty = self.world.seed, self.world.difficulty
        return [
            Choice(tr("Same seed again"), lambda: self.start(EndlessWorld(seed, difficulty))),
            Choice(tr("New seed"), lambda: self.start(EndlessWorld(fresh_seed(), difficulty))),
        ]

    def outcome(self) -> Card:
        world = self.world
        gems_label = tr("Most gems yet!") if self._most_gems.beaten else tr("Gems")
        figures = [
            (tr("Depth"), str(self.depth)),
            (best_label(self._deepest.beaten, self.eased), str(self._deepest.now)),
            (gems_label, str(world.player.inventory[Pickup.GEM])),
            self.figures()[0],
        ]
        line = tr("Seed {seed}", seed=world.seed)
        if self._today:
            line = tr("The run of the day. Today's best depth is {depth}.", depth=self._today.now)
        return Card(tr("You died") if world.dead else tr("Run over"), colours.RED, [line], figures)


class EndlessLobby(PageScreen):
    def __init__(self, leave: Action) -> None:
        super().__init__(leave)
        self._seed = fresh_seed()
        self._bests = {each: _bests(each, self.window.notify) for each in DIFFICULTIES}
        self._eased = {each: _bests(each, self.window.notify, True) for each in DIFFICULTIES}
        self._earlier = endless_records(self.window.notify)

    def choices(self) -> Choices:
        ask = partial(ask_seed, self, self._seed, self._set_seed)
        today = daily_seed(date.today())
        return [
            Choice(tr("Begin"), partial(self._begin, self._seed)),
            Choice(tr("Run of the day"), partial(self._begin, today), note=tr(_DAILY)),
            Choice(tr("Seed"), ask, str(self._seed), note=tr(_SEED)),
            *earlier_choices(self._earlier, Manifest(), self.show),
            difficulty_choice(self.window),
        ]

    def paint(self) -> None:
        difficulty = self.window.settings.difficulty
        bests, eased = self._bests[difficulty], self._eased[difficulty]
        body = self.paint_page(tr("Endless"), 200, 152)
        about, rest = body.cut_top(26)
        self.paint_lines(tr(_ABOUT), about.inset(0, 2))
        labels = tr("Best depth"), tr("Most gems"), tr("Best depth today")
        paint_figures(self.canvas, rest, list(map(_best_figure, labels, bests, eased)))
        self.paint_menu(rest.y + 40 - 5 * bool(self._earlier), body.width)

    def _set_seed(self, seed: int) -> None:
        self._seed = seed

    def _begin(self, seed: int) -> None:
        EndlessRun(seed, self.window.settings.difficulty, self.leave).show()


def _bests(difficulty: str, report: Report, eased: bool = False) -> tuple[Best, Best, Best]:
    """The best depth, the most gems, and the best depth in today's run of the day."""
    today = best_depth_of_the_day(daily_seed(date.today()), difficulty, report, eased)
    return best_depth(difficulty, report, eased), best_gems(difficulty, report, eased), today


def _best_figure(label: str, best: Best, eased: Best) -> tuple[str, str]:
    if eased.now is not None and eased.now > (best.now or 0):
        return label, tr("{best}, eased {eased}", best=best.now or "-", eased=eased.now)
    return label, "-" if best.now is None else str(best.now)
