"""Plays the solution that a puzzle was built with, under the real rules and without the bot."""

from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Hurt
from game.dungeon.rules.world import World
from game.level import Cell
from game.level.reachability import flood
from game.level.room import NEIGHBOURS
from tests.support.puzzles import way_to
from tests.support.rooms import campaign, valid


class Witness:
    def __init__(self, puzzle):
        room = puzzle.room
        for guard in puzzle.guards:
            room = room.put(Cell(*guard), "")
        [door] = room.find("0")
        start = Cell(1 if door.x == 0 else 18, door.y)
        self.world = World(campaign({1: room, 2: valid(2)}), 0, number=1, playtest_at=start)
        self.harms = []
        self.press((0, 0))
        for verb, *places in puzzle.solution:
            getattr(self, verb)(*places)

    def press(self, way, **buttons):
        assert self.world.ticks < 10_000 and not self.world.dead, "the solution is wrong"
        events = self.world.step(Controls.toward(way)._replace(**buttons))
        self.harms += [event.cause for event in events if isinstance(event, Hurt)]

    def follow(self, points, until=lambda: False):
        for point in points:
            while not until():
                player, plan = self.world.player, self.world.room_state.plan
                if not any(way := way_to(player.at, point, plan.under(*player.at).pace < 1)):
                    break
                self.press(way)

    def between_spikes(self, act):
        """Wait as long as it takes for `act` to meet no raised spikes."""
        for _ in range(120):
            world, harms = self.world.copy(), self.harms[:]
            act()
            if not any("SPIKES" in cause for cause in self.harms):
                return
            self.world, self.harms = world, harms
            self.press((0, 0))
        raise AssertionError("the spikes cannot be passed")

    def walk(self, goal):
        plan, cell, stretch = self.world.room_state.plan, self.world.player.cell, []
        steps = flood([Cell(*goal)], {c for c in plan.floor if not plan.tiles[c].ignites})
        assert cell in steps, "the way is shut"
        while True:
            stretch.append((cell.x + 0.5, cell.y + 0.5))
            if not plan.tiles[cell].spiked:
                self.between_spikes(lambda: self.follow(stretch))
                stretch.clear()
            if cell == goal:
                return
            nearer = [near for near in NEIGHBOURS[cell] if steps.get(near) == steps[cell] - 1]
            cell = min(nearer, key=lambda near: plan.tiles[near].spiked)

    def side_of(self, cell):
        here = self.world.player.cell
        return tuple((to > at) - (to < at) for to, at in zip(cell, here, strict=True))

    def press_until(self, way, is_done):
        for _ in range(600):
            if is_done():
                return
            self.press(way)
        raise AssertionError("it never happened")

    def push(self, cell):
        state = self.world.room_state
        self.press_until(
            self.side_of(cell),
            lambda: self.world.room_state is not state or cell in state.things.gone,
        )

    def strike(self, cell):
        self.press(self.side_of(cell), attack=True)
        self.press_until((0, 0), lambda: self.world.player.swing is None)

    def dash(self, cell):
        player = self.world.player
        self.press(self.side_of(cell), dash=True)
        self.press_until((0, 0), lambda: not (player.dash or player.dash_rest))
        assert player.cell == cell

    def touch(self, flame):
        self.press_until(self.side_of(flame), lambda: self.world.player.burn)

    def hand_on(self, taker):
        self.press_until(self.side_of(taker), lambda: not self.world.player.burn)

    def carry(self, taker, edge, *points):
        """Step into the flame at `edge`, and along `points` until the fire is handed on."""
        side = 1 if taker[0] > edge[0] else -1

        def act():
            self.follow([(edge[0] + side * 0.3, edge[1]), edge])
            assert self.world.player.burn
            self.follow(points, until=lambda: not self.world.player.burn)
            while self.world.player.burn:
                self.press((side, 0))

        self.between_spikes(act)
        things = self.world.room_state.things
        assert taker in things.lit or taker in things.burning, "the fire went out"

    def dodge(self, cell):
        self.press_until((0, 0), lambda: self.world.room_state.arrows)
        self.walk(cell)

    def let_fly(self):
        self.press_until((0, 0), lambda: not self.world.room_state.arrows)

    def wait_for(self, cell):
        while cell not in self.world.room_state.things.gone:
            self.press((0, 0))
