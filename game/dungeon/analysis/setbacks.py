"""Says how far a failed run got, and what stopped it."""

from game.content.tiles import Opener
from game.core.words import tr
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.wording import the
from game.dungeon.bot.errands import TOLLS, lacks_keys
from game.dungeon.bot.orders import Orders
from game.dungeon.bot.steering import floor_tolls
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Hurt
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState


def explain_setback(attempt: Replay, target: int, orders: Orders | None = None) -> str:
    world, cause = attempt.start(), ""
    state = world.room_state
    for _, events in play_room(world, each_tick(attempt.steps)):
        cause = next((event.cause for event in events if isinstance(event, Hurt)), cause)
    place = state.player.cell.name
    if world.room_state is not state and world.number == target:
        end = tr("left by {cell}, too burnt to live", cell=place)
    elif world.room_state is not state:
        end = tr("left by {cell}, a wrong exit", cell=place)
    elif world.dead:
        end = tr(
            "died at {cell}, to {cause}", cell=place, cause=the(state.room.content.tokens[cause])
        )
    else:
        end = _obstacle(state, target) or tr("was held up at {cell}", cell=place)
    if state.pressed:
        return tr("At best it pressed the button, and {ended}.", ended=end)
    return tr("At best it did not reach the button, and {ended}.", ended=end)


def _obstacle(state: RoomState, target: int) -> str | None:
    if keeper := next((enemy for enemy in state.enemies if enemy.type.boss), None):
        return tr("could not slay {enemy}", enemy=the(keeper.type))
    barriers = {cell: TOLLS[opener] for opener in Opener for cell in state.things.left(opener)}
    goals = state.plan.find(str(target)) if state.pressed else state.plan.buttons
    way = FlowField(floor_tolls(state.plan) | barriers, goals).way(state.player.cell)
    if not (cell := next((cell for cell in way if cell in barriers), None)):
        return None
    barrier = the(state.room.tile_at(cell))
    if lacks_keys(state, target):
        return tr("had no key for {barrier} at {cell}", barrier=barrier, cell=cell.name)
    return tr("could not open {barrier} at {cell}", barrier=barrier, cell=cell.name)
