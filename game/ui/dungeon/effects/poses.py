"""Chooses the animation and the frame that show each body."""

import math
from functools import lru_cache, partial

from msgspec import Struct

from game.art.filters import stretched
from game.art.sheets import TILE, frames
from game.content.attacks import Attack
from game.core.cells import SIDE_NAMES, Point
from game.core.sheets import Animation, Sheet
from game.dungeon.rules import tuning
from game.dungeon.rules.bodies import WALKING, Body, Enemy, Player, Signal, Stance
from game.dungeon.rules.geometry import ahead, heading, main_side
from game.ui.dungeon.effects.room_effects import LONG_AGO, Fallen, RoomEffects
from game.ui.render.textures import Filter

STRIDE_TICKS = 7
_BREATH_TICKS = 32
_ATTACK_TICKS = 10
_FLINCH_TICKS = 14
_LUNGE_TICKS = 18
_LUNGE_REACH = 3 / TILE
_FALL_TICKS = 5
_THROW = 3 / TILE
_HOP_HEIGHT, _DASH_HEIGHT = 5, 2
_HOVER_HEIGHT, _ALOFT_HEIGHT = 2, 10
_LEAP_HEIGHT, _SLAM_HEIGHT = 18, 30
_LANDING_TICKS = 8
_LONGEST_STRIDE, _RECOVERING = 1, 2
_HOP_RISING, _HOP_FALLING, _HOP_SQUASHED = 2, 3, 1

_CROUCHED, _REARED = partial(stretched, 0.7), partial(stretched, 1.5)


class Pose(Struct, frozen=True):
    animation: Animation
    frame: int
    at: Point
    lift: float = 0
    shape: Filter | None = None


def of_player(player: Player, effects: RoomEffects, clock: int) -> Pose:
    sheet, side = effects.content.player_sheet, SIDE_NAMES[player.facing]
    if player.health <= 0:
        return _held(sheet / "death", (clock - effects.died) // 4, player.at)
    if player.swing is not None and (player.swinging or player.standing):
        return _once(sheet / f"attack_{side}", player.swing / _ATTACK_TICKS, player.at)
    if player.dash:
        return Pose(sheet / side, _LONGEST_STRIDE, player.at, _DASH_HEIGHT)
    if (age := clock - effects.hit.get(player.id, LONG_AGO)) < _FLINCH_TICKS:
        return _once(sheet / f"hurt_{side}", age / _FLINCH_TICKS, player.at)
    if player.stance is Stance.STILL:
        return Pose(sheet / f"idle_{side}", clock // _BREATH_TICKS, player.at)
    wading = effects.state.plan.under(*player.at).pace < 1
    return Pose(sheet / side, clock // (STRIDE_TICKS * (1 + wading)), player.at)


def of_enemy(enemy: Enemy, effects: RoomEffects, clock: int, flashes: bool) -> Pose:
    sheet, at = enemy.type.sheet, enemy.at
    stride = clock // STRIDE_TICKS + enemy.id
    lift = _HOVER_HEIGHT * enemy.type.flies
    age = clock - effects.lunged.get(enemy.id, LONG_AGO)
    recoiling = enemy.type.recoils and effects.hit.get(enemy.id, LONG_AGO) < clock - age
    if pose := _signalling(enemy, effects, clock, flashes):
        return pose
    if enemy.stance is Stance.FEINTING:
        return Pose(sheet / SIDE_NAMES[enemy.facing], 0, at, lift, _CROUCHED)
    if enemy.stance is Stance.DODGING:
        return Pose(sheet / SIDE_NAMES[enemy.facing], _LONGEST_STRIDE, at, _HOP_HEIGHT)
    if is_blocking(enemy, effects):
        return _held(sheet / f"attack_{SIDE_NAMES[enemy.facing]}", _RECOVERING, at)
    if enemy.stun_ticks and not recoiling:
        done = max(0, 1 - enemy.stun_ticks / (tuning.KNOCK + enemy.type.stun))
        return _once(sheet / "hurt", done, at, lift)
    lift = _ALOFT_HEIGHT if enemy.aloft else lift
    if age < _LUNGE_TICKS and enemy.stance is not Stance.WINDING_UP:
        way, done = heading(at, effects.state.player.at), age / _LUNGE_TICKS
        at = ahead(at, way, _LUNGE_REACH * min(0.5 + 4 * done, 1, 2 - 2 * done))
        side = enemy.facing if enemy.type.shielded else main_side(*way)
        return _once(sheet / f"attack_{SIDE_NAMES[side]}", done, at, lift)
    if (age := clock - effects.shot.get(enemy.id, LONG_AGO)) < _LUNGE_TICKS:
        return _once(sheet / f"attack_{SIDE_NAMES[enemy.facing]}", age / _LUNGE_TICKS, at)
    if clock - effects.landed.get(enemy.id, LONG_AGO) < _LANDING_TICKS:
        return Pose(sheet / "windup", 1, at)
    if enemy.stance is Stance.CHARGING and is_large(enemy):
        return Pose(sheet / f"attack_{SIDE_NAMES[enemy.facing]}", stride % 2, at)
    if enemy.stance in (Stance.WINDING_UP, Stance.DIVING):
        name = "windup" if enemy.stance is Stance.WINDING_UP else "dive"
        shape = _REARED if enemy.type.feints else None
        return Pose(sheet / name, stride if flashes else 0, at, lift, shape)  # Its frames blink.
    walk = sheet / SIDE_NAMES[enemy.facing]
    if enemy.stance is Stance.CROUCHING:
        return Pose(walk, _HOP_SQUASHED, at)
    if enemy.stance is Stance.HOPPING:
        done = min(1, (clock - effects.hopped.get(enemy.id, clock)) / tuning.SLIME_HOP)
        frame = _HOP_RISING if done < 0.5 else _HOP_FALLING
        frame = frame if 0.1 < done < 0.88 else _HOP_SQUASHED
        return Pose(walk, frame, at, round(_HOP_HEIGHT * math.sin(math.pi * done)))
    if is_large(enemy):  # A large body breathes even when it stands still.
        return Pose(walk, clock // (2 * STRIDE_TICKS), at, lift)
    return Pose(walk, stride if lift or enemy.stance in WALKING else 0, at, lift)


def _signalling(enemy: Enemy, effects: RoomEffects, clock: int, flashes: bool) -> Pose | None:
    if not (signal := enemy.signal):
        return None
    sheet, at, done = enemy.type.sheet, enemy.at, progress(signal, effects.state.tick)
    match signal.attack:
        case Attack.SHOT:
            return _once(sheet / f"windup_{SIDE_NAMES[enemy.facing]}", done, at)
        case Attack.CHARGE:
            return Pose(sheet / "windup", clock // STRIDE_TICKS if flashes else 0, at)
        case Attack.VOLLEY:
            return _once(sheet / "swell", done, at)
    height = _SLAM_HEIGHT if signal.attack is Attack.SLAM else _LEAP_HEIGHT
    lift = round(height * (1 - abs(2 * done - 1) ** 3))
    if (age := clock - effects.hit.get(enemy.id, LONG_AGO)) < 2 * _FLINCH_TICKS:
        return _once(sheet / "hurt", age / (2 * _FLINCH_TICKS), at, lift)
    return _once(sheet / "leap", done, at, lift)


def progress(signal: Signal, tick: int) -> float:
    """From 0 to 1, which is the last tick before the attack."""
    return min(1, (tick + 1 - signal.began) / max(1, signal.ends - signal.began))


def is_blocking(enemy: Enemy, effects: RoomEffects) -> bool:
    """Whether it is sliding back from a blow that did it no harm."""
    blocked = effects.blocked.get(enemy.id, LONG_AGO)
    return bool(enemy.stun_ticks) and blocked > effects.hit.get(enemy.id, LONG_AGO)


def is_large(body: Body) -> bool:
    return isinstance(body, Enemy) and _is_wide(body.type.sheet)


@lru_cache(maxsize=64)
def _is_wide(sheet: Sheet) -> bool:
    """Any sheet may have wings or claws that reach a little past its tile."""
    return frames(sheet / "down")[0].width > 1.5 * TILE


def of_fallen(fallen: Fallen, clock: int) -> Pose:
    age = clock - fallen.tick
    at = ahead(fallen.at, fallen.way, _THROW * min(1, age / _FALL_TICKS))
    return _held(fallen.animation, age // _FALL_TICKS, at)


def at_rest(fallen: Fallen, clock: int) -> int:
    """Ticks since its last frame was reached, which are negative until then."""
    return clock - fallen.tick - _FALL_TICKS * len(frames(fallen.animation))


def _once(animation: Animation, done: float, at: Point, lift: float = 0) -> Pose:
    return _held(animation, int(done * len(frames(animation))), at, lift)


def _held(animation: Animation, frame: int, at: Point, lift: float = 0) -> Pose:
    return Pose(animation, min(frame, len(frames(animation)) - 1), at, lift)
