import json
from pathlib import Path

import click

from game.cli.shared import PATH, difficulty_option, open_campaign, room_option
from game.core.cells import SIDE_NAMES
from game.dungeon.bodies import Body
from game.dungeon.controls import Steps, each_tick, parse_steps
from game.dungeon.events import Departed
from game.dungeon.world import World


def _parse_steps(_: click.Context, __: click.Parameter, text: str) -> Steps:
    try:
        return parse_steps(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.argument("folder", type=PATH)
@click.option(
    "--input",
    "steps",
    required=True,
    callback=_parse_steps,
    metavar="STEPS",
    help='Keys and ticks, as in "right:30 wait:60 up+attack:12".',
)
@room_option
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="The run's seed.")
@click.option(
    "--every",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    metavar="T",
    help="Print every T-th tick, and always the last.",
)
@difficulty_option
def simulate(
    folder: Path, steps: Steps, room: int | None, seed: int, every: int, difficulty: str
) -> None:
    """Run the rules with scripted input, and print one JSON object a tick."""
    campaign, number = open_campaign(folder, room)
    world = World(campaign, seed, difficulty, number)
    _print_notice(world)
    _print_state(world)
    last = sum(ticks for _, ticks in steps)
    for controls in each_tick(steps):
        if any(isinstance(event, Departed) for event in world.step(controls)):
            _print_notice(world)
        if world.ticks % every == 0 or world.ticks == last or world.dead:
            _print_state(world)
        if world.dead:
            break


def _print_notice(world: World) -> None:
    if world.notice:
        click.echo(world.notice, err=True)


def _print_state(world: World) -> None:
    state = {
        "tick": world.ticks,
        "room": world.number,
        "generated": world.generated,
        "doors_open": world.room_state.opened,
        "won": world.won,
        "dead": world.dead,
        "actors": [_actor(body) for body in (world.player, *world.room_state.enemies)],
    }
    click.echo(json.dumps(state))


def _actor(body: Body) -> dict[str, object]:
    return {
        "id": body.id,
        "kind": body.kind,
        # Unrounded, so that a centre just short of a tile's edge is not printed on it.
        "x": body.x,
        "y": body.y,
        "facing": SIDE_NAMES[body.facing],
        "health": int(body.health) if body.health % 1 == 0 else body.health,
        "burning": bool(body.burn),
    }
