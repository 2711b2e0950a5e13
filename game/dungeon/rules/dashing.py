"""The dash that boots give: a short burst that passes bodies, and one cell of pit or harm."""

from game.content.tiles import Pickup
from game.core.cells import Cell, Point, beside
from game.dungeon.rules.bodies import Dash, Player, Stance
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Dashed, Event
from game.dungeon.rules.floorplan import Barriers, Floorplan
from game.dungeon.rules.geometry import EPSILON, HALF, ahead, bearing, centre, nearest_in, square
from game.dungeon.rules.tuning import DASH_BUFFER, DASH_LENGTH, DASH_REST, DASH_SPEED, DASH_TAKE_OFF
from game.dungeon.rules.walking import step

_SLACK = 0.5 - HALF
"""How far from a cell's centre a body can be, and still be wholly on it."""


def begin_dash(player: Player, controls: Controls) -> list[Event]:
    """Each dash takes a press of its own, so holding the button is no way to travel."""
    if not (controls.dash or player.dash_held or player.dash_wanted or player.dash_rest):
        return []
    pressed, player.dash_held = controls.dash and not player.dash_held, controls.dash
    player.dash_wanted = DASH_BUFFER if pressed else max(0, player.dash_wanted - 1)
    player.dash_rest = max(0, player.dash_rest - 1)
    busy = player.dash or player.dash_rest or player.swinging
    if busy or not (player.dash_wanted and player.inventory[Pickup.BOOTS]):
        return []
    dx, dy = way = controls.way if any(controls.way) else player.facing
    if player.facing not in ((dx, 0), (0, dy)):
        player.facing = (dx, 0) if dx else (0, dy)
    player.dash, player.dash_wanted = Dash(way, DASH_LENGTH, player.cell), 0
    return [Dashed(player.at, way)]


def dash_on(player: Player, dash: Dash, plan: Floorplan, barriers: Barriers) -> None:
    """Move one tick further. A dash that has begun to pass a cell goes on until it is across."""
    player.stance, before = Stance.MOVING, player.at
    if dash.passes is None and (pit := _pit_to_cross(player, dash, plan)):
        # Line up with the far side, as the cells beside it may be solid.
        landing = _wholly_on(beside(pit, dash.way), player.at)
        player.x, player.y = (player.x, landing[1]) if dash.way[0] else (landing[0], player.y)
        dash = dash._replace(passes=pit, landing=landing)
    if dash.landing is None:
        step(player, dash.way, DASH_SPEED * plan.under(*before).pace, barriers, ())
    elif bearing(player.at, dash.way, dash.landing)[0] > DASH_SPEED:
        player.x, player.y = ahead(player.at, dash.way, DASH_SPEED)
    else:
        (player.x, player.y), dash = dash.landing, dash._replace(landing=None)
    if dash.passes is None and player.cell != dash.began_on and plan.tiles[player.cell].harm:
        dash = dash._replace(passes=player.cell)
    player.dash = dash = dash._replace(left=dash.left - DASH_SPEED)
    if player.at == before or not (dash.left > EPSILON or dash.landing or player.skimming):
        player.dash, player.dash_rest = None, DASH_REST


def _pit_to_cross(player: Player, dash: Dash, plan: Floorplan) -> Cell | None:
    """The pit that a straight dash meets in this tick, if there is floor just beyond it."""
    if all(dash.way) or dash.left < DASH_TAKE_OFF:
        return None
    pit = beside(player.cell, dash.way)
    at_the_edge = bearing(player.at, dash.way, centre(pit))[0] - 0.5 - HALF < DASH_SPEED
    lands = plan.tiles[pit].bottomless and beside(pit, dash.way) in plan.floor
    return pit if at_the_edge and lands else None


def _wholly_on(cell: Cell, near: Point) -> Point:
    return nearest_in(square(centre(cell), _SLACK), near)
