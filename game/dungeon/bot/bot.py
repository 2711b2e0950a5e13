"""The bot, which chooses each tick's controls from what a player could see."""

from typing import NamedTuple

from game.core.cells import Point, Side
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot import steering
from game.dungeon.bot.fighting import attack_side, footwork
from game.dungeon.bot.perception import Perception, SeenEnemy
from game.dungeon.bot.steering import STILL, head_along, head_for, is_safe, is_safe_step, ways_to
from game.dungeon.controls import Controls
from game.dungeon.geometry import cell_at, distance
from game.dungeon.room_state import RoomState
from game.dungeon.tuning import DOSE_GAP, PLAYER_SPEED

HUMAN_DELAY = seconds(0.25)
_HUMAN_ATTACK_ODDS = 0.25  # The odds, each tick, of swinging when it could: 50 ms of scatter.
_NEAR = 2.6
_SOON = seconds(0.4)
_HEART_DETOUR = 14


class PlayStyle(NamedTuple):
    """The bot's parameters, drawn at random so that each attempt differs from the last."""

    lead: int
    """How many ticks ahead it aims the sword."""
    patience: int
    """How many ticks it waits for a hunter before moving on."""
    dawdle: float
    """The odds, each tick, of stopping for a moment."""
    harm_toll: float = steering.HARM_TOLL
    merciful: bool = False
    """Whether it spares enemies until it has been through fire, to have someone to hand it to."""

    @classmethod
    def drawn(cls, dice: Dice, daring: bool = False) -> "PlayStyle":
        style = cls(dice.between(2, 5), dice.between(60, 180), dice.pick((0.0, 0.002, 0.01)))
        if not daring:
            return style
        tolls = (style.harm_toll, 6.0, 1.0)
        return style._replace(harm_toll=dice.pick(tolls), merciful=dice.chance(0.4))


class Bot:
    def __init__(self, target: int, style: PlayStyle, dice: Dice, delay: int = 0) -> None:
        """Press a button, then leave for level `target`."""
        self._target, self._style, self._dice = target, style, dice
        self._perception = Perception(delay)
        self._attack_odds = _HUMAN_ATTACK_ODDS if delay else 1.0
        self._waited = 0
        self._dawdling = 0
        self._has_burned = False

    def decide(self, state: RoomState) -> Controls:
        player = state.player
        enemies = self._perception.look(state)
        self._has_burned |= bool(player.burn)
        if player.burn and (way := self._hand_fire_on(state, enemies)):
            return _keys(way)
        near = [enemy for enemy in enemies if _needs_watching(enemy, player.at)]
        near = [enemy for enemy in near if state.plan.sees(player.at, enemy.at)]
        near.sort(key=lambda enemy: distance(enemy.at, player.at))
        sparing = self._style.merciful and not self._has_burned and state.tick < seconds(8)
        hurried = bool(player.burn) or sparing
        side = None if sparing else attack_side(state, near, self._style.lead)
        if side and self._dice.chance(self._attack_odds):
            return _keys(STILL if side == player.facing else side, attack=True)
        way = self._walk(state)
        if near and not sparing:
            return _keys(self._stand_and_fight(state, near, way))
        # Slowly, or an enemy that flickers in and out of sight would never use its patience up.
        self._waited = max(0, self._waited - (state.tick % 3 == 0)) if enemies else 0
        if not hurried and self._dice.chance(self._style.dawdle):
            self._dawdling = self._dice.between(5, 40)
        self._dawdling = max(0, self._dawdling - 1)
        return _keys(STILL if self._dawdling and not player.burn else way)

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

    def _hand_fire_on(self, state: RoomState, enemies: list[SeenEnemy]) -> Side | None:
        player, plan = state.player, state.plan
        takers = {cell_at(enemy.at): enemy for enemy in enemies if not enemy.burning}
        cells = tuple(cell for cell in takers if is_safe(plan, cell))
        if not cells or plan.tiles[player.cell].harm:
            return None
        flow = ways_to(plan, cells)
        ticks = (flow.cost(player.cell) - 1) / PLAYER_SPEED
        # No use if the fire would be out first.
        if ticks > player.burn - DOSE_GAP:
            return None
        way = flow.way(player.cell)
        if len(way) <= 2:
            straight = head_for(player.at, takers[way[-1]].at)
            if is_safe_step(plan, player.at, straight):
                return straight
        return head_along(flow, plan, player.at)

    def _walk(self, state: RoomState) -> Side:
        player, plan = state.player, state.plan
        if state.hearts and player.health < player.full_health and not player.burn:
            hearts = {cell_at(heart): heart for heart in state.hearts}
            flow = ways_to(plan, tuple(cell for cell in hearts if is_safe(plan, cell)))
            if player.cell in hearts and flow.cost(player.cell) == 0:
                return head_for(player.at, hearts[player.cell])
            if flow.cost(player.cell) < _HEART_DETOUR:
                return head_along(flow, plan, player.at)
        goals = plan.find(str(self._target)) if state.opened else plan.buttons
        return head_along(ways_to(plan, goals, self._style.harm_toll), plan, player.at)


def _needs_watching(enemy: SeenEnemy, player: Point) -> bool:
    in_reach = _NEAR + _SOON * enemy.type.speed * enemy.type.chases
    return enemy.striking or distance(enemy.at, player) < in_reach


def _keys(way: Side, attack: bool = False) -> Controls:
    return Controls(way[1] < 0, way[1] > 0, way[0] < 0, way[0] > 0, attack)
