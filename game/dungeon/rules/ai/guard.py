"""The swordplay of an enemy that feints: it dodges every swing until it has wound up for real."""

from dataclasses import dataclass
from enum import Enum, auto
from math import ceil, inf

from game.core.ticks import seconds
from game.dungeon.rules import events, tuning
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.geometry import ahead, distance, heading, main_side

_FACING_COSINE = 0.3
_HELD_UP_RANGE = 2.0
_LAST_STRIDE = seconds(0.25)


class _Move(Enum):
    HUNT = auto()
    FEINT = auto()
    WIND_UP = auto()
    DODGE = auto()
    STRIKE = auto()


@dataclass
class Guard:
    move: _Move = _Move.HUNT
    left: int = 0
    """Ticks until the move ends. A strike has none, except for the lunge that follows a dodge."""
    charged: int = 0
    """Ticks for which it has been seen to charge or to fence."""

    @property
    def lunging(self) -> bool:
        return self.move is _Move.STRIKE and self.left > 0

    def take_turn(self, me: Enemy, context: AiContext, passing_by: bool) -> bool:
        """Feint, wind up or dodge, and say whether it did. If not, the enemy goes on its way."""
        self.charged = self.charged + 1 if me.stance is Stance.CHARGING or me.fencing else 0
        self.left = max(0, self.left - 1)
        if me.stance is Stance.DODGING and self.move is not _Move.DODGE:
            self.move, self.left = _Move.DODGE, tuning.DODGE
        elif self.move is not _Move.HUNT:
            self._move_on(me, context)
        hurries = self.move is _Move.HUNT and _is_burning_out(me)
        if self.move is _Move.HUNT and not passing_by and _is_at_hand(me, context):
            if hurries and self.charged < tuning.WARNING:
                self.move, self.left = _Move.WIND_UP, me.type.wind_up
            elif not hurries and self._must_feint(me, context):
                self._feint(me, context)
        me.exposed = hurries or self.move in (_Move.WIND_UP, _Move.STRIKE)
        if self.move is _Move.FEINT:
            _square_up(me, context, tuning.FEINT_DISTANCE, me.type.speed, Stance.FEINTING)
        elif self.move is _Move.DODGE:
            _square_up(me, context, tuning.DODGE_DISTANCE, tuning.LUNGE_SPEED, Stance.DODGING)
        elif self.move is _Move.WIND_UP:
            me.stance = Stance.WINDING_UP
        return self.move not in (_Move.HUNT, _Move.STRIKE)

    def _must_feint(self, me: Enemy, context: AiContext) -> bool:
        """It just bites a turned back, if its charge has given warning enough."""
        player = context.player
        if player.burn and not me.burn:  # The touch will only take their fire, and do no harm.
            return False
        return self.charged < tuning.WARNING or player.faces(me, _FACING_COSINE)

    def _feint(self, me: Enemy, context: AiContext) -> None:
        # The length varies, so that the player must watch for the wind-up and cannot count to it.
        self.move = _Move.FEINT
        self.left = min(tuning.FEINT) if me.burn else context.dice.between(*tuning.FEINT)
        context.happened.append(events.Feinted(me.at, me.kind))

    def _move_on(self, me: Enemy, context: AiContext) -> None:
        player = context.player
        if self.move is _Move.STRIKE:
            if me.meets(player) or me.stance is Stance.STILL:
                self.move = _Move.HUNT
        elif self.move is _Move.FEINT:
            if not _is_within(tuning.FEINT_GIVEN_UP, me, context):
                self.move = _Move.HUNT
            elif not self.left:
                self.move, self.left = _Move.WIND_UP, me.type.wind_up
        elif not self.left:
            if self.move is _Move.WIND_UP:
                self.move = _Move.STRIKE
            elif player.struck:  # A swing that was meant for another enemy is not punished.
                self._feint(me, context)
            else:
                self.move, self.left = _Move.STRIKE, tuning.LUNGE


def _is_burning_out(me: Enemy) -> bool:
    """Whether its fire, or its life, would end during a feint. It then drops its guard."""
    ticks = min(tuning.FEINT) + me.type.wind_up + _LAST_STRIDE
    harm = tuning.ENEMY_DOSE * ceil(ticks / tuning.DOSE_GAP)
    return me.burn > 0 and (me.burn < ticks or me.health <= harm)


def _is_at_hand(me: Enemy, context: AiContext) -> bool:
    """One that can come no nearer feints from where it is, or it could never be hit there."""
    is_held_up = me.stance is Stance.STILL
    return _is_within(_HELD_UP_RANGE if is_held_up else tuning.FEINT_RANGE, me, context)


def _is_within(reach: float, me: Enemy, context: AiContext) -> bool:
    player = context.player.at
    return distance(me.at, player) <= reach and context.plan.sees(me.at, player)


def _square_up(me: Enemy, context: AiContext, gap: float, speed: float, stance: Stance) -> None:
    """Step toward the place `gap` from the player, in their row or column if there is room."""
    player, graph = context.player.at, context.graph(me)
    out = heading(player, me.at)
    for way in (main_side(*out), out):
        spot = ahead(player, way, gap)
        step = ahead(me.at, heading(me.at, spot), min(speed, distance(me.at, spot)))
        if graph.allows(step) and graph.price(me.at, step) < inf:
            context.travel(me, [step], speed)
            break
    me.stance, me.facing = stance, main_side(player[0] - me.x, player[1] - me.y)
