"""Paints the marks on the floor that warn of attacks, and projectiles."""

import math
from typing import NamedTuple

from game.art.filters import outline
from game.art.sheets import TILE, frames
from game.content.attacks import Attack
from game.content.tiles import Mover
from game.core import colours
from game.core.cells import SIDE_NAMES, Point
from game.core.colours import faded
from game.dungeon.rules import tuning
from game.dungeon.rules.ai.leaper import FAN
from game.dungeon.rules.bodies import Signal
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, ahead, cell_at, distance, heading, main_side
from game.dungeon.rules.room_state import RoomState
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.poses import progress
from game.ui.render import textures

_DANGER: colours.Colour = (255, 70, 60, 255)
_NOT_YET = faded(colours.WHITE, 0.55)
_GUARD = faded(colours.GOLD, 0.65)
_MARK_GAP = 0.625
_FAN_LENGTH = 5
_LANDING_RADIUS = 11


class _Lane(NamedTuple):
    mark: str
    width: float


_SHOT, _CHARGE = _Lane("effects/dot", 5), _Lane("effects/chevron", tuning.BODY * TILE + 2)


def paint_signals(painter: RoomPainter, state: RoomState) -> None:
    """Where each enemy is about to attack. A mark fills up, and is full when the attack comes."""
    for enemy in state.enemies:
        if enemy.type.shielded:
            painter.put(f"effects/guard_{SIDE_NAMES[enemy.facing]}", enemy.at, tint=_GUARD)
        if side := enemy.turning_to:
            painter.put(f"effects/guard_{SIDE_NAMES[side]}", enemy.at)
            corner = ahead(ahead(enemy.at, enemy.facing, 0.7), side, 0.7)
            way = (side[0] - enemy.facing[0], side[1] - enemy.facing[1])
            painter.put(_CHARGE.mark, corner, _pointing(_CHARGE.mark, way))
        if enemy.signal:
            _paint_signal(painter, state, enemy.at, enemy.signal)


def _paint_signal(painter: RoomPainter, state: RoomState, start: Point, signal: Signal) -> None:
    done, (x, y) = progress(signal, state.tick), heading(start, signal.at)
    match signal.attack:
        case Attack.SHOT:
            _paint_lane(painter, _SHOT, start, signal.at, done)
        case Attack.CHARGE:
            _paint_lane(painter, _CHARGE, start, ahead(signal.at, (x, y), HALF), done)
        case Attack.VOLLEY:
            for cosine, sine in FAN:
                way = (x * cosine - y * sine, x * sine + y * cosine)
                _paint_lane(painter, _SHOT, start, _end_of_flight(state.plan, start, way), done)
        case Attack.SLAM:
            radius = round(signal.radius * TILE)
            painter.draw(textures.circle(radius, 2, 50), signal.at, tint=_DANGER)
            inner = textures.circle(2 + 2 * round(done * (radius - 2) / 2), 1, 70)
            painter.draw(inner, signal.at, tint=colours.WHITE if done > 0.75 else _DANGER)
            painter.put("effects/alert", signal.at)
        case Attack.LEAP:
            painter.draw(textures.circle(_LANDING_RADIUS, 1, 0), signal.at, tint=_NOT_YET)
        case Attack.KINDLE:
            painter.draw(textures.circle(_LANDING_RADIUS, 1, 40), signal.at, tint=colours.GOLD)
            painter.put("effects/flare", signal.at, painter.clock // 5, lift=1)


def _paint_lane(painter: RoomPainter, lane: _Lane, start: Point, end: Point, done: float) -> None:
    """A band, with marks that point along it and turn red from the near end."""
    way, count = heading(start, end), int(distance(start, end) / _MARK_GAP)
    frame = _pointing(lane.mark, way)
    painter.canvas.line(painter.place(start), painter.place(end), faded(_DANGER, 0.3), lane.width)
    for step in range(1, count + 1):
        tint = _DANGER if step <= done * count else colours.WHITE
        painter.put(lane.mark, ahead(start, way, step * _MARK_GAP), frame, tint=tint)


def _pointing(mark: str, way: Point) -> int:
    """The frame of a mark that is drawn at every angle."""
    return round(math.atan2(way[1], way[0]) / math.tau * len(frames(mark)))


def _end_of_flight(plan: Floorplan, at: Point, way: Point) -> Point:
    """Where the lane of one shot of a volley ends: a few tiles, or up to a wall."""
    for _ in range(4 * _FAN_LENGTH):
        if cell_at(onward := ahead(at, way, 1 / 4)) not in plan.open_to(Mover.FLYER):
            break
        at = onward
    return at


def paint_arrows(painter: RoomPainter, state: RoomState) -> None:
    for arrow in state.arrows:
        if arrow.burning:
            painter.put("effects/flare", arrow.at, painter.clock // 3, lift=5)
        projectile = state.room.content.enemies[arrow.kind].projectile
        animation, frame = projectile.animation, painter.clock // 4
        if projectile.pointed:
            # Its head is the part that hits.
            shaft = ahead(arrow.at, arrow.way, -0.25)
            painter.put(animation.variant(SIDE_NAMES[main_side(*arrow.way)]), shaft)
        else:
            painter.draw(textures.cutout(animation, frame, outline), arrow.at)
            painter.put(animation, arrow.at, frame)
