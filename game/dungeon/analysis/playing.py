"""The loop that plays one room, on the bot's inputs or on recorded ones."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, fsum, inf

from game.content.enemies import EnemyType
from game.core.ticks import seconds
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.switching import has_switches
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Event
from game.dungeon.rules.tuning import PLAYER_SPEED, SWORD_DAMAGE
from game.dungeon.rules.world import World

_StepFunction = Callable[[Controls], list[Event]]
_FIGHTING_TIME = seconds(30)
_USUAL_BLOWS = 3
"""The fighting time is enough for enemies that fall to so few."""
_BLOW, _WARDED_BLOW = seconds(3), seconds(20)


def play_room(
    world: World, inputs: Iterable[Controls], step: _StepFunction | None = None
) -> Iterator[tuple[Controls, list[Event]]]:
    """Each tick's input and events, until the player leaves the room, restarts it or dies."""
    state, step = world.room_state, step or world.step
    for controls in inputs:
        yield controls, step(controls)
        if world.dead or world.room_state is not state:
            return


def play_out(
    world: World, bot: Bot, step: _StepFunction | None = None, ticks: float = inf
) -> list[Event]:
    """All that happens when the bot plays the room once, for at most `longest_run` or `ticks`."""
    inputs = (bot.decide(world.room_state) for _ in range(int(min(ticks, longest_run(world)))))
    return [event for _, events in play_room(world, inputs, step) for event in events]


def longest_run(world: World) -> int:
    """Ticks after which a run is stuck: time to fight, and to walk every tile there and back."""
    state = world.room_state
    tiles = fsum(1 / state.plan.tiles[cell].pace for cell in state.plan.floor)
    walking = int(2 * tiles / PLAYER_SPEED) * (1 + state.plan.has_things + 3 * has_switches(state))
    return _FIGHTING_TIME + walking + sum(_time_to_slay(enemy.type) for enemy in state.enemies)


def is_tough(enemy: EnemyType) -> bool:
    return enemy.health > _USUAL_BLOWS * SWORD_DAMAGE


def _time_to_slay(enemy: EnemyType) -> int:
    blows = ceil(enemy.health / SWORD_DAMAGE)
    return blows * (_WARDED_BLOW if enemy.warded else _BLOW * is_tough(enemy))
