"""Says how far a failed run got, and what stopped it."""

from game.content.tiles import Opener
from game.dungeon.bot.errands import TOLLS, lacks_keys
from game.dungeon.bot.steering import floor_tolls
from game.dungeon.controls import each_tick
from game.dungeon.events import Hurt
from game.dungeon.pathfinding.flow_field import FlowField
from game.dungeon.replay.replay import Replay
from game.dungeon.room_state import RoomState
from game.level.tokens import describe


def explain_setback(attempt: Replay, target: int) -> str:
    world, cause = attempt.start(), ""
    state = world.room_state
    for controls in each_tick(attempt.steps):
        hurts = (event.cause for event in world.step(controls) if isinstance(event, Hurt))
        cause = next(hurts, cause)
    place = state.player.cell.name
    if world.room_state is not state:
        end = f"left by {place}, " + (
            "too burnt to live" if world.number == target else "a wrong exit"
        )
    elif world.dead:
        end = f"died at {place}, to {_the(cause)}"
    else:
        end = _what_bars(state, target) or f"was held up at {place}"
    return f"At best it {'pressed' if state.pressed else 'did not reach'} the button, and {end}."


def _what_bars(state: RoomState, target: int) -> str | None:
    if keeper := next((enemy for enemy in state.enemies if enemy.type.seals_exits), None):
        return f"could not slay {_the(keeper.kind)}"
    barriers = {cell: TOLLS[opener] for opener in Opener for cell in state.things.left(opener)}
    goals = state.plan.find(str(target)) if state.pressed else state.plan.buttons
    way = FlowField(floor_tolls(state.plan) | barriers, goals).way(state.player.cell)
    if not (cell := next((cell for cell in way if cell in barriers), None)):
        return None
    trouble = "had no key for" if lacks_keys(state, target) else "could not open"
    return f"{trouble} {_the(state.room[cell])} at {cell.name}"


def _the(token: str) -> str:
    name = describe(token)
    return f"the {name.removeprefix('The ') if name.startswith('The ') else name.lower()}"
