"""Paints the player, the enemies and their corpses, with shadows, flames and health bars."""

from functools import cache, partial

from game.art.filters import outline, shrunk, silhouette
from game.art.sheets import frames
from game.content.tiles import Drawn
from game.core import colours
from game.core.cells import SIDE_NAMES, Point
from game.core.colours import WHITE, Colour, faded
from game.core.sheets import recoloured
from game.dungeon.rules import tuning
from game.dungeon.rules.bodies import WALKING, Body, Enemy, Player, Stance
from game.dungeon.rules.geometry import ahead
from game.ui.dungeon.effects import poses
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.poses import Pose
from game.ui.dungeon.effects.room_effects import LONG_AGO, Fallen, RoomEffects
from game.ui.render import textures
from game.ui.render.rect import Rect
from game.ui.render.textures import Cutout, Filter

_FLASH_TICKS = 5
_BLINK_TICKS = 6
_FLAME_TICKS = 5
_AFTERIMAGE_TICKS = 12
_MOST_GLOWS = 4  # Each is nine tiles of blending.
_GLOW_REACHES = (28, 30, 27, 29)
_REMAINS = 0.4
_SETTLING_TICKS = 40
_SHRINKING = [partial(shrunk, eighths / 8) for eighths in (8, 8, 7, 6, 5, 4, 3, 2)]
_SHRINK_TICKS = 4
_CHARRED: Colour = (150, 120, 115, 255)
_SOOT: Colour = (112, 28, 56, 255)  # An outline that sets a body off from its own flames.
_IN_SHADOW: Colour = (185, 175, 205, 255)
_SHIELD: Colour = (196, 244, 247, 255)


def paint_bodies(painter: RoomPainter, effects: RoomEffects, bodies: list[Body]) -> None:
    # A large body goes behind the rest, or it could hide the player whole.
    bodies = sorted(bodies, key=lambda b: (b.aloft, not poses.is_large(b), b.y, -b.id))
    burning = [body for body in bodies if body.burn and body.health > 0]
    _paint_fallen(painter, effects)
    for body in sorted(burning, key=lambda body: body.id)[:_MOST_GLOWS]:
        beat = painter.clock // poses.STRIDE_TICKS + body.id if painter.flashes else 0
        painter.draw(textures.glow(_GLOW_REACHES[beat % len(_GLOW_REACHES)]), body.at)
    for heart in effects.state.hearts:
        painter.put("effects/heart", heart, painter.clock // 20)
    for body in bodies:
        if poses.is_large(body):
            painter.put("effects/great_shadow", body.at, lift=-8)
        else:
            painter.put("effects/shadow", body.at, lift=-1)
    effects.particles.paint_puffs(painter, grounded=True)
    _paint_afterimages(painter, effects)
    # Behind everyone, so that one body's fire never hides another.
    for body in burning:
        if not poses.is_large(body):
            painter.put("effects/blaze", body.at, painter.clock // _FLAME_TICKS + body.id, lift=5)
    for body in bodies:
        if isinstance(body, Enemy):
            _paint_enemy(painter, effects, body)
        else:
            _paint_player(painter, effects, effects.state.player)
    for body in burning:
        left = (body.burn - 1) * len(frames("effects/fuse")) // tuning.BURN
        painter.put("effects/fuse", body.at, left, lift=-14.5 if poses.is_large(body) else -10.5)
    effects.particles.paint_puffs(painter, grounded=False)
    effects.particles.paint_particles(painter)


def _paint_fallen(painter: RoomPainter, effects: RoomEffects) -> None:
    for fallen in effects.fallen:
        if fallen.brink:
            _paint_fall(painter, fallen, fallen.brink)
            continue
        settled = min(1, max(0, poses.at_rest(fallen, painter.clock) / _SETTLING_TICKS))
        # Faint, so that nobody takes them for an enemy or a trap.
        tint = faded(_CHARRED if fallen.by_fire else WHITE, 1 - settled * (1 - _REMAINS))
        _paint_pose(painter, poses.of_fallen(fallen, painter.clock), fallen.tick, tint)


def _paint_fall(painter: RoomPainter, fallen: Fallen, brink: Point) -> None:
    """An enemy that falls into a pit slides over the edge, then shrinks and darkens."""
    age, (x, y) = painter.clock - fallen.tick, fallen.at
    if (step := age // _SHRINK_TICKS) < len(_SHRINKING):
        at = ahead(fallen.at, (brink[0] - x, brink[1] - y), max(0, 1 - age / 6))
        light = 255 - 22 * step
        cutout = textures.cutout(fallen.animation, step % 2, _SHRINKING[step])
        painter.draw(cutout, at, -step / 2, (light, light, light, 255))


def _paint_player(painter: RoomPainter, effects: RoomEffects, player: Player) -> None:
    pose = poses.of_player(player, effects, painter.clock)
    hit, tint = effects.hit.get(player.id, LONG_AGO), WHITE
    if player.burn and player.health > 0:
        _paint_outline(painter, pose, _SOOT)
    if player.safety and player.health > 0:
        waning = faded(_SHIELD, 0.35 + 2 * player.safety / effects.state.rules.touch_safety)
        _paint_outline(painter, pose, waning)
        if painter.flashes and player.safety // _BLINK_TICKS % 2:
            tint = faded(WHITE, 0.55)
    _paint_pose(painter, pose, hit, tint)
    if player.health > 0:
        _paint_feet(painter, effects, player, pose)
        if player.swing is not None:
            # The last frame is the follow-through, when the blade no longer hurts.
            slash = f"effects/slash_{SIDE_NAMES[player.facing]}"
            frame = player.swing * (len(frames(slash)) - 1) // player.sword.blade_out
            if frame < len(frames(slash)):
                painter.put(slash, player.at, frame)


def _paint_enemy(painter: RoomPainter, effects: RoomEffects, enemy: Enemy) -> None:
    pose = poses.of_enemy(enemy, effects, painter.clock, painter.flashes)
    large = poses.is_large(enemy)
    rears = enemy.type.feints and enemy.stance is Stance.WINDING_UP
    above = pose.lift + 11 * large + 6 * rears
    if enemy.burn and large:
        painter.put("effects/great_blaze", pose.at, painter.clock // _FLAME_TICKS, pose.lift + 13)
    if enemy.burn:
        _paint_outline(painter, pose, _SOOT)
    elif rears or enemy.pouncing:
        _paint_outline(painter, pose, colours.GOLD)
    tint = _IN_SHADOW if enemy.stance is Stance.FEINTING else WHITE
    _paint_pose(painter, pose, effects.hit.get(enemy.id, LONG_AGO), tint)
    _paint_feet(painter, effects, enemy, pose)
    dazed = enemy.stun_ticks and (enemy.aloft or enemy.stun_ticks < enemy.type.stun)
    if dazed and not poses.is_blocking(enemy, effects):
        painter.put("effects/stars", enemy.at, painter.clock // 3, lift=7.5 + 2 * pose.lift)
    wounded = enemy.health < enemy.type.health
    # The alert means "swing now", so one that comes on with its guard up has the feint's mark.
    bluffs = enemy.on_guard and enemy.stance in (Stance.FEINTING, Stance.CHARGING)
    if enemy.stance in (Stance.WINDING_UP, Stance.CHARGING) and not bluffs:
        painter.put("effects/alert", enemy.at, lift=above + (21 if wounded else 15))
    elif bluffs or enemy.lurking:
        mark = "effects/eye" if enemy.lurking else "effects/feint"
        painter.put(mark, enemy.at, lift=above + (18 if wounded else 10))
    if wounded:
        x, y = painter.place(enemy.at)
        y -= above if large else 0
        share = enemy.health / enemy.type.health
        painter.canvas.box(Rect(x - 7, y - 14, 14, 3), colours.NIGHT)
        painter.canvas.box(Rect(x - 6, y - 13, max(1, round(12 * share)), 1), colours.RED)


def _paint_feet(painter: RoomPainter, effects: RoomEffects, body: Body, pose: Pose) -> None:
    if not pose.lift and (under := effects.state.plan.under(*body.at)).drawn is Drawn.AS_POOL:
        wading = painter.clock // (2 * poses.STRIDE_TICKS) if body.stance in WALKING else 0
        painter.put(recoloured("effects/mire", under.tint), body.at, wading, lift=-6.5)
    beat = painter.clock // _FLAME_TICKS + body.id
    if body.burn and poses.is_large(body):
        for side in (-1, 1):
            painter.put("effects/flames", (body.x + side / 2, body.y), beat + side, pose.lift - 7)
    elif body.burn:
        painter.put("effects/flames", body.at, beat, lift=-5)


def _paint_afterimages(painter: RoomPainter, effects: RoomEffects) -> None:
    for animation, at, colour, tick in effects.afterimages:
        if 0 < (age := painter.clock - tick) < _AFTERIMAGE_TICKS:
            tint = faded(colour, 0.6 * (1 - age / _AFTERIMAGE_TICKS))
            painter.draw(textures.cutout(animation, 1, silhouette), at, 2, tint)


def _paint_outline(painter: RoomPainter, pose: Pose, colour: Colour) -> None:
    painter.draw(_cutout(pose, outline), pose.at, pose.lift, colour)


def _paint_pose(painter: RoomPainter, pose: Pose, hit: int, tint: Colour = WHITE) -> None:
    if painter.flashes and painter.clock - hit < _FLASH_TICKS:
        painter.draw(_cutout(pose, silhouette), pose.at, pose.lift)
    elif pose.shape:
        painter.draw(
            textures.cutout(pose.animation, pose.frame, pose.shape), pose.at, pose.lift, tint
        )
    else:
        painter.put(pose.animation, pose.at, pose.frame, pose.lift, tint)


def _cutout(pose: Pose, effect: Filter) -> Cutout:
    both = _in_turn(pose.shape, effect) if pose.shape else effect
    return textures.cutout(pose.animation, pose.frame, both)


@cache
def _in_turn(first: Filter, second: Filter) -> Filter:
    """Cached, since textures are kept by their filter."""
    return lambda frame: second(first(frame))
