"""The living and the dead, with their shadows, flames and gauges."""

from game.art import colours
from game.art.colours import WHITE, Colour, faded
from game.art.sheets import frames
from game.art.treatments import blanched, haloed
from game.dungeon import tuning
from game.dungeon.bodies import Body, Enemy, Player, Stance
from game.level._room import SIDE_NAMES
from game.level._tokens import SLUDGE
from game.ui import textures
from game.ui.effects import poses
from game.ui.effects.brush import Brush
from game.ui.effects.poses import Pose
from game.ui.effects.scene import HOVERERS, LONG_AGO, Scene
from game.ui.rect import Rect

_FLASH_TICKS = 5
_BLINK_TICKS = 6
_FLAME_TICKS = 5
_MOST_GLOWS = 4  # Each is nine tiles of blending.
_GLOW_REACHES = (28, 30, 27, 29)
_REMAINS = 0.4
_SETTLING_TICKS = 40
_CHARRED: Colour = (150, 120, 115, 255)
_SOOT: Colour = (112, 28, 56, 255)  # Parts a body from its own flames.
_SHIELD: Colour = (196, 244, 247, 255)


def paint_cast(brush: Brush, scene: Scene, bodies: list[Body]) -> None:
    bodies = sorted(bodies, key=lambda body: (body.y, -body.id))
    burning = [body for body in bodies if body.burn and body.health > 0]
    _paint_fallen(brush, scene)
    for body in sorted(burning, key=lambda body: body.id)[:_MOST_GLOWS]:
        beat = brush.clock // poses.STRIDE_TICKS + body.id if brush.flashes else 0
        brush.lay(textures.glow(_GLOW_REACHES[beat % len(_GLOW_REACHES)]), body.at)
    for heart in scene.chamber.hearts:
        brush.put("effects/heart", heart, brush.clock // 20)
    for body in bodies:
        brush.put("effects/shadow", body.at, lift=-1)
    scene.particles.paint_ground(brush)
    # Behind everyone, so that one body's fire never hides another.
    for body in burning:
        brush.put("effects/blaze", body.at, brush.clock // _FLAME_TICKS + body.id, lift=5)
    for body in bodies:
        if isinstance(body, Enemy):
            _paint_enemy(brush, scene, body)
        else:
            _paint_player(brush, scene, scene.chamber.player)
    for body in burning:
        left = (body.burn - 1) * len(frames("effects/fuse")) // tuning.BURN
        brush.put("effects/fuse", body.at, left, lift=-10.5)
    scene.particles.paint_air(brush)


def _paint_fallen(brush: Brush, scene: Scene) -> None:
    for fallen in scene.fallen:
        settled = min(1, max(0, poses.at_rest(fallen, brush.clock) / _SETTLING_TICKS))
        # Faint, so that nobody takes them for an enemy or a trap.
        tint = faded(_CHARRED if fallen.by_fire else WHITE, 1 - settled * (1 - _REMAINS))
        _paint_pose(brush, poses.of_fallen(fallen, brush.clock), fallen.tick, tint)


def _paint_player(brush: Brush, scene: Scene, player: Player) -> None:
    pose = poses.of_player(player, scene, brush.clock)
    hit, tint = scene.hit.get(player.id, LONG_AGO), WHITE
    if player.burn and player.health > 0:
        _paint_halo(brush, pose, _SOOT)
    if player.safety and player.health > 0:
        waning = faded(_SHIELD, 0.35 + 2 * player.safety / tuning.TOUCH_SAFETY)
        _paint_halo(brush, pose, waning)
        if brush.flashes and player.safety // _BLINK_TICKS % 2:
            tint = faded(WHITE, 0.55)
    _paint_pose(brush, pose, hit, tint)
    if player.health > 0:
        _paint_feet(brush, scene, player, pose)
        if player.swing is not None and player.swinging:
            slash = f"effects/slash_{SIDE_NAMES[player.facing]}"
            brush.put(slash, player.at, player.swing * len(frames(slash)) // tuning.SWING)


def _paint_enemy(brush: Brush, scene: Scene, enemy: Enemy) -> None:
    pose = poses.of_enemy(enemy, scene, brush.clock, brush.flashes)
    if enemy.burn:
        _paint_halo(brush, pose, _SOOT)
    _paint_pose(brush, pose, scene.hit.get(enemy.id, LONG_AGO))
    _paint_feet(brush, scene, enemy, pose)
    if 0 < enemy.reeling < tuning.STUN:
        brush.put("effects/stars", enemy.at, brush.clock // 3, lift=7.5)
    if enemy.stance is Stance.WINDING_UP:
        brush.put("effects/alert", enemy.at, lift=16)
    if enemy.health < enemy.breed.health:
        x, y = brush.place(enemy.at)
        share = enemy.health / enemy.breed.health
        brush.canvas.box(Rect(x - 7, y - 14, 14, 3), colours.NIGHT)
        brush.canvas.box(Rect(x - 6, y - 13, max(1, round(12 * share)), 1), colours.RED)


def _paint_feet(brush: Brush, scene: Scene, body: Body, pose: Pose) -> None:
    grounded = not pose.lift and body.kind not in HOVERERS
    if grounded and scene.chamber.plan.under(*body.at) == SLUDGE:
        wading = brush.clock // (2 * poses.STRIDE_TICKS) if body.stance is Stance.MOVING else 0
        brush.put("effects/mire", body.at, wading, lift=-6.5)
    if body.burn:
        brush.put("effects/flames", body.at, brush.clock // _FLAME_TICKS + body.id, lift=-5)


def _paint_halo(brush: Brush, pose: Pose, colour: Colour) -> None:
    brush.lay(textures.cutout(pose.animation, pose.frame, haloed), pose.at, pose.lift, colour)


def _paint_pose(brush: Brush, pose: Pose, hit: int, tint: Colour = WHITE) -> None:
    if brush.flashes and brush.clock - hit < _FLASH_TICKS:
        brush.lay(textures.cutout(pose.animation, pose.frame, blanched), pose.at, pose.lift)
    else:
        brush.put(pose.animation, pose.at, pose.frame, pose.lift, tint)
