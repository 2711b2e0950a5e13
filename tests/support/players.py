"""Lazy ways to play, to hold the game against. Each has `decide(state)`, as the bot has."""

from collections import deque

from game.core.cells import SIDES
from game.core.dice import Dice
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.dashes import dash_side, ground_now, press_dash, saves_time_by_dashing
from game.dungeon.bot.dodging import mind_the_spikes
from game.dungeon.bot.navigation import Navigator
from game.dungeon.bot.perception import Perception
from game.dungeon.bot.players import Skill
from game.dungeon.bot.steering import STILL, head_along, head_for, is_safe, ways_for
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Hurt
from game.dungeon.rules.geometry import centre, distance, inside, main_side
from game.dungeon.rules.sword import sword_reach

LATE = 14
"""233 ms, in ticks."""
_PLAIN = PlayStyle(lead=3, patience=180, dawdle=0)


class Walker:
    """Takes the shortest way to the button and on to level `target`. With none it stands."""

    def __init__(self, target=None):
        self._navigator = None if target is None else Navigator(target, _PLAIN, Dice.seeded("lazy"))
        self._eyes = Perception(0)

    def way(self, state):
        if not (navigator := self._navigator):
            return STILL
        navigator.plan(state)
        way = navigator.way_to_a_taker(state, []) if state.player.burn else None
        self._eyes.look(state)
        way = way or navigator.way_on(state, self._eyes.enemies(state))
        if state.plan.spikes and navigator.flow:
            return mind_the_spikes(state, navigator.flow, way, way)
        return way

    def decide(self, state):
        way = self.way(state)
        return (self._navigator and self._navigator.action) or Controls.toward(way)


class Reflex(Walker):
    """Faces and swings at whatever was in reach `delay` ticks ago."""

    def __init__(self, target=None, delay=0):
        super().__init__(target)
        self._urges = deque([None] * delay)

    def decide(self, state):
        player, walking = state.player, super().decide(state)
        self._urges.append(_side_in_reach(state))
        if side := self._urges.popleft():
            keys = Controls.toward(STILL if side == player.facing else side)
            return keys._replace(attack=player.swing is None)
        return walking


class Timer(Walker):
    """Swings every `gap` ticks, so that 1 holds Space. If it `aims`, it faces the nearest enemy."""

    def __init__(self, target=None, gap=1, aims=False):
        super().__init__(target)
        self._gap, self._aims = gap, aims

    def decide(self, state):
        player, way = state.player, self.way(state)
        if self._aims and state.enemies:
            nearest = min(state.enemies, key=lambda enemy: distance(enemy.at, player.at))
            side = main_side(nearest.x - player.x, nearest.y - player.y)
            way = way if side == player.facing else side
        return Controls.toward(way)._replace(attack=state.tick % self._gap == 0)


class Dasher(Walker):
    """Never swings, and dashes whenever it can along a straight and harmless stretch."""

    def decide(self, state):
        keys = super().decide(state)
        dashes = keys.dash or saves_time_by_dashing(state, self._navigator.flow, keys.way)
        return keys._replace(dash=dashes)


class Wanderer(Reflex):
    """Goes from one cell to another at random, by dashes too, and swings at whatever is near."""

    def __init__(self, seed):
        super().__init__()
        self._dice, self._goal, self._dash = Dice.seeded("wanderer", seed), None, None

    def way(self, state):
        player = state.player
        if self._goal in (None, player.cell) or state.tick % 300 == 0:
            self._goal = self._dice.pick(
                sorted(c for c in ground_now(state) if is_safe(state.plan, c))
            )
        flow = ways_for(state, (self._goal,))
        side = dash_side(player.cell, flow.onward(player.cell))
        self._dash = side and press_dash(state, side)
        return (
            head_for(player.at, centre(player.cell))
            if side
            else head_along(flow, state.plan, player.at)
        )

    def decide(self, state):
        keys = super().decide(state)
        return self._dash or keys


def knowing(target, delay=LATE, seed=0):
    """The bot, which knows the answers, seeing everything `delay` ticks late."""
    return Bot(target, _PLAIN, Dice.seeded("knowing", seed), Skill("knowing", delay))


def _side_in_reach(state):
    player = state.player
    near = [e for e in state.enemies if distance(e.at, player.at) < 2 and not e.out_of_reach]
    for enemy in sorted(near, key=lambda enemy: distance(enemy.at, player.at)):
        for side in (player.facing, *SIDES):
            in_reach = inside(sword_reach(player.sword, player.at, side), enemy.at)
            if in_reach and state.plan.sees(player.at, enemy.at):
                return side
    return None


def hearts_lost(world, player, seconds=30):
    """Play until the player or every enemy is dead, or the room is left. Healing undoes nothing."""
    state, lost = world.room_state, 0
    for _ in range(60 * seconds):
        lost += sum(e.damage for e in world.step(player.decide(state)) if isinstance(e, Hurt))
        if world.dead or not state.enemies or world.room_state is not state:
            break
    return lost / 2
