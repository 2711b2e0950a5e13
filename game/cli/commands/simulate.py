import json
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import click

from game.cli.shared import PATH, difficulty_option, open_campaign, room_option
from game.content.tiles import FLOOR, PLAYER, Pickup
from game.core.cells import SIDE_NAMES, Cell
from game.core.words import tr
from game.dungeon.progress.known_rooms import gone_by_room
from game.dungeon.rules.blocks import Blocks
from game.dungeon.rules.bodies import Body, Enemy, Player
from game.dungeon.rules.controls import Steps, each_tick, parse_steps
from game.dungeon.rules.events import Departed, Read
from game.dungeon.rules.world import World
from game.level.room import Room

_MAX_LINE = 1 << 20
_Tiles = Sequence[Sequence[str]]


def _parse_steps(_: click.Context, __: click.Parameter, text: str) -> Steps | None:
    try:
        return None if text == "-" else parse_steps(text)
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
    help='Keys and ticks, as in "right:30 wait:60 up+attack:12". With -, they are read from '
    "stdin, and each line is answered with one state.",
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
    folder: Path, steps: Steps | None, room: int | None, seed: int, every: int, difficulty: str
) -> None:
    """Run the rules with scripted input, and print one JSON object a tick."""
    campaign, number = open_campaign(folder, room)
    world = World(campaign, seed, difficulty, number)
    world.lend_boots()
    run = _Run(world)
    run.print_state()
    if steps is None:
        for line in _lines_of_steps():
            for _ in run.play(line):
                pass
            run.print_state()
            if world.dead:
                break
        return
    last = sum(ticks for _, ticks in steps)
    for tick in run.play(steps):
        if tick % every == 0 or tick == last or world.dead:
            run.print_state()


class _Run:
    def __init__(self, world: World) -> None:
        self._world = world
        self._last_tiles: _Tiles | None = None
        self._saying: str | None = None
        """Kept until a state is printed, so that a reader who skips ticks misses no sign."""
        _print_notice(world)

    def play(self, steps: Steps) -> Iterator[int]:
        world = self._world
        for controls in each_tick(steps):
            room, number = world.room_state.room, world.number
            for event in world.step(controls):
                if isinstance(event, Read):
                    self._saying = world.campaign.manifest.said_by(room.tile_at(event.cell), number)
                elif isinstance(event, Departed):
                    _print_notice(world)
            yield world.ticks
            if world.dead:
                return

    def print_state(self) -> None:
        state, room = _state(self._world, self._saying), self._world.room_state
        if (tiles := _tiles(room.room, room.things.gone, room.blocks)) != self._last_tiles:
            state["tiles"] = tiles
        click.echo(json.dumps(state))
        self._last_tiles, self._saying = tiles, None


def _lines_of_steps() -> Iterator[Steps]:
    for number, line in enumerate(iter(_read_line, b""), 1):
        if len(line) > _MAX_LINE:
            message = tr(
                "Line {number} of the input is over 1 MiB. Split it into shorter lines.",
                number=number,
            )
            raise click.ClickException(message)
        try:
            yield parse_steps(line.decode("utf-8-sig", "replace"))
        except ValueError as error:
            message = tr("Line {number} of the input: {error}", number=number, error=error)
            raise click.ClickException(message) from error


def _read_line() -> bytes:
    try:
        return sys.stdin.buffer.readline(_MAX_LINE + 1)
    except OSError as error:
        message = tr(
            "The input is closed or cannot be read. "
            "Send the steps to stdin, or give them to --input."
        )
        raise click.ClickException(message) from error


def _print_notice(world: World) -> None:
    if world.notice:
        click.echo(world.notice, err=True)


def _state(world: World, saying: str | None) -> dict[str, object]:
    room, inventory = world.room_state, world.player.inventory
    return {
        "tick": world.ticks,
        "room": world.number,
        "generated": world.generated,
        "doors_open": room.opened,
        "won": world.won,
        "dead": world.dead,
        "keys": inventory[Pickup.KEY],
        "gems": inventory.purse,
        "full_health": world.player.full_health,
        "items": list(_items(world)),
        "saying": saying,
        "lit": [cell.name for cell in sorted(room.things.lit, key=lambda cell: cell[::-1])],
        "arrows": [{"x": a.at[0], "y": a.at[1], "burning": a.burning} for a in room.arrows],
        "actors": [_actor(body) for body in (world.player, *room.enemies)],
    }


def _items(world: World) -> Iterator[str]:
    """The tokens of the boots, and of each vessel that gave a heart."""
    held, visits = world.player.inventory, world.checkpoint.visits
    counts = {Pickup.BOOTS: min(1, held[Pickup.BOOTS]), Pickup.VESSEL: held[Pickup.VESSEL]}
    for pickup, count in (each for each in counts.items() if each[1]):
        gone = gone_by_room(world).items()
        tiles = (visits[n].room.tile_at(cell) for n, cells in gone for cell in sorted(cells))
        taken = [tile for tile in tiles if tile.pickup is pickup]
        lent = [world.campaign.content.tile_giving(pickup)]
        yield from (tile.code for tile in (taken or lent)[:count])


@lru_cache(maxsize=1)
def _tiles(room: Room, gone: frozenset[Cell], blocks: Blocks) -> _Tiles:
    bare = (*room.find(PLAYER), *room.enemies, *gone, *(blocks.cells - blocks.up))
    return room.with_values(dict.fromkeys(bare, FLOOR)).rows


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
        "action": _action(body),
    }


def _action(body: Body) -> str:
    """What the body is doing, as far as its animation would show a player."""
    if isinstance(body, Player) and body.dash:
        return "dashing"
    if isinstance(body, Player) and body.swing is not None:
        return "swinging" if body.swinging else "recovering"
    if isinstance(body, Enemy) and body.stun_ticks:
        return "stunned"
    return body.stance.name.lower()
