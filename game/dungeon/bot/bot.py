"""The bot, which chooses each tick's controls from what a player could see."""

from game.core.cells import Point, Side
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot.dodging import arrows_to_cut, dodge, mind_the_spikes
from game.dungeon.bot.fighting import attack_side, footwork, side_to_cut
from game.dungeon.bot.navigation import Navigator
from game.dungeon.bot.perception import Perception, SeenEnemy
from game.dungeon.bot.steering import STILL, is_safe_step
from game.dungeon.bot.style import PlayStyle
from game.dungeon.controls import Controls
from game.dungeon.geometry import distance
from game.dungeon.room_state import RoomState

HUMAN_DELAY = seconds(0.25)
_HUMAN_ATTACK_ODDS = 0.25  # The odds, each tick, of swinging when it could: 50 ms of scatter.
_NEAR = 2.6
_SOON = seconds(0.4)


class Bot:
    def __init__(self, target: int, style: PlayStyle, dice: Dice, delay: int = 0) -> None:
        """Press a button, then leave for level `target`."""
        self._style, self._dice = style, dice
        self._perception = Perception(delay)
        self._navigator = Navigator(target, style, dice)
        self._attack_odds = _HUMAN_ATTACK_ODDS if delay else 1.0
        self._mercy = style.mercy
        self._waited = 0
        self._dawdling = 0

    @property
    def has_a_plan(self) -> bool:
        return self._navigator.errand is not None

    def decide(self, state: RoomState) -> Controls:
        player, navigator = state.player, self._navigator
        enemies, arrows = self._perception.look(state)
        navigator.plan(state)
        self._mercy = max(0, self._mercy - 1)
        way = navigator.way_to_a_taker(state, enemies) if player.burn else None
        if not (wanted := way):
            near = [] if self._mercy else _within_sight_and_reach(state, enemies)
            side = attack_side(state, near, self._style.lead)
            side = side or side_to_cut(state, arrows_to_cut(state, arrows), self._style.lead)
            if side and self._dice.chance(self._attack_odds):
                return _keys(STILL if side == player.facing else side, attack=True)
            way = navigator.way_on(state, enemies)
            wanted = self._stand_and_fight(state, near, way) if near else self._stroll(state, way)
            wanted = dodge(state, enemies, arrows, wanted)
        if state.plan.spikes and navigator.flow and way:
            wanted = mind_the_spikes(state, navigator.flow.way(player.cell), way, wanted)
        return _keys(wanted)

    def _stroll(self, state: RoomState, way: Side) -> Side:
        # Slowly, or an enemy that flickers in and out of sight would never use its patience up.
        self._waited = max(0, self._waited - (state.tick % 3 == 0))
        if state.player.burn or self._mercy or state.plan.under(*state.player.at).harm:
            return way
        if self._dice.chance(self._style.dawdle):
            self._dawdling = self._dice.between(5, 40)
        self._dawdling = max(0, self._dawdling - 1)
        return STILL if self._dawdling else way

    def _stand_and_fight(self, state: RoomState, near: list[SeenEnemy], way: Side) -> Side:
        wanted = footwork(state, near, way)
        # Swings are progress, so only time without one uses its patience up.
        self._waited = 0 if state.player.struck and state.player.swinging else self._waited + 1
        if self._waited > self._style.patience and not any(enemy.striking for enemy in near):
            # Press on for as long again, so that no stand-off lasts for ever.
            self._waited *= self._waited < 2 * self._style.patience
            return way
        is_safe_to = wanted == way or is_safe_step(state.plan, state.player.at, wanted)
        return wanted if is_safe_to else STILL


def _within_sight_and_reach(state: RoomState, enemies: list[SeenEnemy]) -> list[SeenEnemy]:
    """Those that the sword may soon be needed for, the nearest first."""
    at = state.player.at
    near = [e for e in enemies if _needs_watching(e, at) and state.plan.sees(at, e.at)]
    return sorted(near, key=lambda enemy: distance(enemy.at, at))


def _needs_watching(enemy: SeenEnemy, player: Point) -> bool:
    if enemy.type.warded and (enemy.aloft or not (enemy.burning or enemy.rushing)):
        return False
    in_reach = _NEAR + _SOON * enemy.type.speed * enemy.type.chases
    return enemy.striking or distance(enemy.at, player) < in_reach


def _keys(way: Side, attack: bool = False) -> Controls:
    return Controls(way[1] < 0, way[1] > 0, way[0] < 0, way[0] > 0, attack)
