"""Chooses the animation and the frame that show each body."""

import math
from typing import NamedTuple

from game.art.sheets import TILE, frames
from game.core.cells import SIDE_NAMES, Point
from game.dungeon import tuning
from game.dungeon.bodies import WALKING, Enemy, Player, Stance
from game.dungeon.geometry import ahead, heading, main_side
from game.ui.dungeon.effects.room_effects import LONG_AGO, Fallen, RoomEffects

STRIDE_TICKS = 7
_BREATH_TICKS = 32
_ATTACK_TICKS = 10
_FLINCH_TICKS = 14
_LUNGE_TICKS = 18
_LUNGE_REACH = 3 / TILE
_FALL_TICKS = 5
_THROW = 3 / TILE
_HOP_HEIGHT = 5
_HOVER_HEIGHT, _ALOFT_HEIGHT = 2, 10
_SLIME_RISING, _SLIME_FALLING, _SLIME_SQUASHED = 2, 3, 1


class Pose(NamedTuple):
    animation: str
    frame: int
    at: Point
    lift: float = 0


def of_player(player: Player, effects: RoomEffects, clock: int) -> Pose:
    side = SIDE_NAMES[player.facing]
    if player.health <= 0:
        return _held("player/death", (clock - effects.died) // 4, player.at)
    if player.swing is not None and (player.swinging or player.standing):
        return _once(f"player/attack_{side}", player.swing / _ATTACK_TICKS, player.at)
    if (age := clock - effects.hit.get(player.id, LONG_AGO)) < _FLINCH_TICKS:
        return _once(f"player/hurt_{side}", age / _FLINCH_TICKS, player.at)
    if player.stance is Stance.STILL:
        return Pose(f"player/idle_{side}", clock // _BREATH_TICKS, player.at)
    wading = effects.state.plan.under(*player.at).pace < 1
    return Pose(f"player/{side}", clock // (STRIDE_TICKS * (1 + wading)), player.at)


def of_enemy(enemy: Enemy, effects: RoomEffects, clock: int, flashes: bool) -> Pose:
    sheet, at = enemy.type.sheet, enemy.at
    stride = clock // STRIDE_TICKS + enemy.id
    lift = _HOVER_HEIGHT * enemy.type.flies
    age = clock - effects.lunged.get(enemy.id, LONG_AGO)
    recoiling = enemy.type.recoils and effects.hit.get(enemy.id, LONG_AGO) < clock - age
    if enemy.stun_ticks and not recoiling:
        done = max(0, 1 - enemy.stun_ticks / (tuning.KNOCK + enemy.type.stun))
        return _once(f"{sheet}/hurt", done, at, lift)
    lift = _ALOFT_HEIGHT if enemy.aloft else lift
    if age < _LUNGE_TICKS and enemy.stance is not Stance.WINDING_UP:
        way, done = heading(at, effects.state.player.at), age / _LUNGE_TICKS
        at = ahead(at, way, _LUNGE_REACH * min(0.5 + 4 * done, 1, 2 - 2 * done))
        return _once(f"{sheet}/attack_{SIDE_NAMES[main_side(*way)]}", done, at, lift)
    if enemy.stance in (Stance.WINDING_UP, Stance.DIVING):
        name = "windup" if enemy.stance is Stance.WINDING_UP else "dive"
        return Pose(f"{sheet}/{name}", stride if flashes else 0, at, lift)  # Its frames blink.
    walk = f"{sheet}/{SIDE_NAMES[enemy.facing]}"
    if enemy.stance is Stance.CROUCHING:
        return Pose(walk, _SLIME_SQUASHED, at)
    if enemy.stance is Stance.HOPPING:
        done = min(1, (clock - effects.hopped.get(enemy.id, clock)) / tuning.SLIME_HOP)
        frame = _SLIME_RISING if done < 0.5 else _SLIME_FALLING
        frame = frame if 0.1 < done < 0.88 else _SLIME_SQUASHED
        return Pose(walk, frame, at, round(_HOP_HEIGHT * math.sin(math.pi * done)))
    return Pose(walk, stride if lift or enemy.stance in WALKING else 0, at, lift)


def of_fallen(fallen: Fallen, clock: int) -> Pose:
    age = clock - fallen.tick
    at = ahead(fallen.at, fallen.way, _THROW * min(1, age / _FALL_TICKS))
    return _held(fallen.animation, age // _FALL_TICKS, at)


def at_rest(fallen: Fallen, clock: int) -> int:
    """Ticks since its last frame was reached, which are negative until then."""
    return clock - fallen.tick - _FALL_TICKS * len(frames(fallen.animation))


def _once(animation: str, done: float, at: Point, lift: float = 0) -> Pose:
    return _held(animation, int(done * len(frames(animation))), at, lift)


def _held(animation: str, frame: int, at: Point, lift: float = 0) -> Pose:
    return Pose(animation, min(frame, len(frames(animation)) - 1), at, lift)
