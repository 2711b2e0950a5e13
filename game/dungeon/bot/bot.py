"""The bot, which chooses each tick's controls from what a player could see."""

from functools import cache

from game.content.tiles import Pickup
from game.core.cells import Side
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot.dashes import saves_time_by_dashing
from game.dungeon.bot.dodging import dodge, mind_the_spikes
from game.dungeon.bot.fighting import (
    attack_side,
    footwork,
    side_of_a_lurker,
    side_to_cut,
    ticks_to_ready,
)
from game.dungeon.bot.navigation import Navigator
from game.dungeon.bot.perception import Perception, SeenEnemy, reach_of
from game.dungeon.bot.players import PROVER, Skill
from game.dungeon.bot.steering import STILL, is_safe_step
from game.dungeon.bot.striking import is_near_a_switch
from game.dungeon.bot.style import PlayStyle
from game.dungeon.bot.tasks import Task
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import HALF
from game.dungeon.rules.room_state import RoomState

_MASHING_GAPS = (1, 1, 35, 45, 55, 70, 85)
_LANDING = 1.3
_STAND_OFF, _DASH = seconds(6), seconds(1)


class Bot:
    def __init__(self, target: int, style: PlayStyle, dice: Dice, skill: Skill = PROVER) -> None:
        """Press a button, then leave for level `target`."""
        self._style, self._dice = style, dice
        self._perception = Perception(skill.delay)
        self._navigator = Navigator(target, style, dice)
        self._skill = skill
        self._mashing_gap = dice.pick(_MASHING_GAPS) if skill.blind else 0
        self._frozen = style.pause
        self._mercy = style.mercy
        self._was_burning = False
        self._been: set[object] = set()
        self._last_new = self._heedless_until = 0
        self._waited = 0
        self._dawdling = 0

    @property
    def has_a_plan(self) -> bool:
        return self._navigator.errand is not None

    def decide(self, state: RoomState) -> Controls:
        player, navigator = state.player, self._navigator
        self._perception.look(state)
        has_boots = player.inventory[Pickup.BOOTS]
        is_watching = has_boots or not self._skill.blind
        enemies = self._perception.enemies(state, far_ones=False) if is_watching else []
        if player.dash or (has_boots and enemies and _is_on_top_of(enemies)):
            # A dash may end on an enemy, which only a swing that is ready will then get off.
            return Controls(attack=any(enemy.gap < _LANDING for enemy in enemies))
        navigator.plan(state)
        if player.burn or self._was_burning or self._mercy or navigator.is_hunting:
            enemies = self._perception.enemies(state)
        has_handed_on = self._was_burning and not player.burn and any(e.burning for e in enemies)
        self._mercy = 0 if has_handed_on or not self._mercy else self._mercy - 1
        self._was_burning = bool(player.burn)
        if self._frozen:
            self._frozen -= 1
            return _keys(STILL)
        return self._mash(state, enemies) if self._skill.blind else self._play(state, enemies)

    def _play(self, state: RoomState, enemies: list[SeenEnemy]) -> Controls:
        player, navigator = state.player, self._navigator
        way = navigator.way_to_a_taker(state, enemies) if player.burn else None
        if not (wanted := way):
            arrows, foes = self._perception.arrows(), navigator.foes(enemies)
            near = _within_sight_and_reach(state, foes) if foes and not self._mercy else []
            if near and self._skill.slip_odds and self._dice.chance(self._skill.slip_odds):
                self._frozen = self._dice.pick((0, seconds(0.3)))
                return Controls(attack=not self._frozen)
            if state.plan.spikes and not near and self._is_pinned_down(state):
                enemies, arrows = [enemy for enemy in enemies if not enemy.type.shoots], []
            side = self._side_to_strike(state, near, arrows) if near or arrows else None
            if side and self._dice.chance(self._skill.attack_odds):
                return _keys(STILL if side == player.facing else side, attack=True)
            way = navigator.way_on(state, enemies, wary=bool(self._mercy))
            wanted = self._stand_and_fight(state, near, way) if near else self._stroll(state, way)
            wanted = dodge(state, enemies, arrows, wanted) if enemies or arrows else wanted
        if navigator.action and (wanted == way or navigator.action.dash):
            return navigator.action
        wanted = self._mind_the_spikes(state, way or STILL, wanted)
        if self._style.hurries and saves_time_by_dashing(state, navigator.flow, wanted):
            return _keys(wanted)._replace(dash=True)
        return _keys(wanted)

    def _side_to_strike(
        self, state: RoomState, near: list[SeenEnemy], arrows: list[Arrow]
    ) -> Side | None:
        if ticks_to_ready(state.player) > 1:
            return None
        lead = self._style.lead
        return attack_side(state, near, lead) or side_to_cut(state, arrows, lead)

    def _is_pinned_down(self, state: RoomState) -> bool:
        """An archer shoots in time with spikes, so one who minds both may never get across."""
        errand = self._navigator.errand
        is_free = not errand or errand.task in (Task.SLAY, Task.LURE) or state.things.burning
        if is_free or (errand, state.player.cell) not in self._been:
            self._been.add((errand, state.player.cell))
            self._last_new = state.tick
        elif state.tick > self._last_new + _STAND_OFF:
            self._heedless_until = state.tick + _DASH
        return state.tick < self._heedless_until

    def _mash(self, state: RoomState, enemies: list[SeenEnemy]) -> Controls:
        """It heeds the tiles, but looks for an enemy only if the way on needs them slain."""
        way = self._navigator.way_to_a_taker(state, []) if state.player.burn else None
        way = way or self._navigator.way_on(state, enemies)
        errand = self._navigator.errand
        takes_aim = errand and errand.strikes and state.player.cell in errand.goals
        swings = state.tick % self._mashing_gap == 0 and not takes_aim
        swings = swings and not (state.blocks.cells and is_near_a_switch(state))
        return self._navigator.action or _keys(self._mind_the_spikes(state, way, way), swings)

    def _mind_the_spikes(self, state: RoomState, way: Side, wanted: Side) -> Side:
        if state.plan.spikes and (flow := self._navigator.flow):
            return mind_the_spikes(state, flow, way, wanted)
        return wanted

    def _stroll(self, state: RoomState, way: Side) -> Side:
        # Slowly, or an enemy that flickers in and out of sight would never use its patience up.
        if self._waited and state.tick % 3 == 0:
            self._waited -= 1
        player = state.player
        if player.burn or self._mercy or state.plan.under(player.x, player.y).harm:
            return way
        if self._dice.chance(self._style.dawdle):
            self._dawdling = self._dice.between(5, 40)
        if self._dawdling:
            self._dawdling -= 1
        return STILL if self._dawdling else way

    def _stand_and_fight(self, state: RoomState, near: list[SeenEnemy], way: Side) -> Side:
        wanted = footwork(state, near, way)
        if self._skill.foresight and (side := side_of_a_lurker(state.player, near)):
            wanted = side if self._dice.chance(self._skill.foresight) else wanted
        # Swings are progress, so only time without one uses its patience up.
        self._waited = 0 if state.player.struck and state.player.swinging else self._waited + 1
        is_attacked = any(enemy.striking or enemy.fencing for enemy in near)
        if self._waited > self._style.patience and not is_attacked:
            # Press on for as long again, so that no stand-off lasts for ever.
            self._waited *= self._waited < 2 * self._style.patience
            return way
        is_safe_to = wanted == way or is_safe_step(state.plan, state.player.at, wanted)
        return wanted if is_safe_to else STILL


def _within_sight_and_reach(state: RoomState, enemies: list[SeenEnemy]) -> list[SeenEnemy]:
    """Those that the sword may soon be needed for, the nearest first."""
    at = state.player.at
    near = [e for e in enemies if _needs_watching(e) and state.plan.sees(at, e.at)]
    return sorted(near, key=lambda enemy: enemy.gap) if len(near) > 1 else near


def _is_on_top_of(enemies: list[SeenEnemy]) -> bool:
    return any(e.gap < HALF and not (e.aloft or e.type.warded) for e in enemies)


def _needs_watching(enemy: SeenEnemy) -> bool:
    if enemy.type.warded and (enemy.aloft or not (enemy.burning or enemy.rushing)):
        return False
    return enemy.striking or enemy.gap < reach_of(enemy.type)


@cache  # There are only 18, and one is needed on every tick.
def _keys(way: Side, attack: bool = False) -> Controls:
    return Controls.toward(way)._replace(attack=attack)
