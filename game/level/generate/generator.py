"""Rooms made from a seed, for levels that have no valid file."""

from collections.abc import Iterable, Sequence

from game.content.content import BUILT_IN, Content
from game.content.tiles import BUTTON, FIRE, FLOOR, PLAYER, SLUDGE, WALL
from game.core.cells import LEFT, RIGHT, SIDES, Cell, Side, beside, opposite
from game.core.dice import Dice
from game.level.generate.wall_layouts import LAYOUTS
from game.level.reachability import flood, regions
from game.level.room import CELLS, HEIGHT, INNER, NEIGHBOURS, WIDTH, Room, border_side
from game.level.tokens import LAST_LEVEL

EnemyCosts = Sequence[tuple[str, int, int]]
"""Each token, the level where it first shows, and what it takes from the room's budget."""
# A seed must give the same room in every release, so new enemies are never added here.
_ENEMY_COSTS = (
    ("K", 0, 1),
    ("L", 0, 1),
    ("G", 1, 1),
    ("K2", 2, 2),
    ("K3", 4, 3),
    ("B2", 7, 4),
    ("L2", 12, 7),
)
_MIN_DISTANCE = 3
_MIN_FLOOR = 70


def generate_room(
    number: int, seed: int, came_from: int | None = None, content: Content = BUILT_IN
) -> Room:
    """Level `number` of the run with `seed`, first entered from `came_from` (by default N - 1)."""
    if not all(0 <= level <= LAST_LEVEL for level in (number, came_from or 0)):
        raise ValueError(f"a level number is from 0 to {LAST_LEVEL}")  # Not translated: for coders.
    back = number - 1 if came_from is None or came_from == number else came_from
    following = (number + 1) % (LAST_LEVEL + 1)
    onward = number - 1 if back == following else following
    if number == 0:
        back, onward = 2, 1
    dice = Dice.seeded("room", seed, number, back)
    exit_side = _exit_side(seed, number)
    # Entering opposite the previous room's exit makes generated rooms one continuous walk.
    entry_side = opposite(_exit_side(seed, back))
    if entry_side == exit_side:
        entry_side = dice.pick([side for side in SIDES if side != exit_side])
    while True:
        doors = {_door(dice, entry_side): str(back), _door(dice, exit_side): str(onward)}
        if room := _try_room(dice, number, doors):
            return Room.from_rows(room.rows, content)


def _exit_side(seed: int, number: int) -> Side:
    # Even rooms exit to the right, so that no room's exit is on the side it is entered from.
    sides = [side for side in SIDES if side != LEFT] if number % 2 else [RIGHT]
    return Dice.seeded("way on", seed, number).pick(sides)  # Not translated: part of the seed.


def _door(dice: Dice, side: Side) -> Cell:
    wall = [cell for cell in CELLS if border_side(cell) == side]
    return dice.pick(wall[2:-2])


def _try_room(dice: Dice, number: int, doors: dict[Cell, str]) -> Room | None:
    """One attempt at a room. None if it has too little floor."""
    walls = dice.pick(LAYOUTS)(dice)
    floor = max(regions(cell for cell in INNER if cell not in walls).values(), key=len)
    values = dict.fromkeys(floor, FLOOR)
    start_cells = [tunnel_from(values, door) for door in doors]
    if len(values) < _MIN_FLOOR:
        return None
    safe_spots = list(doors)
    if number == 0:
        start = dice.pick([cell for cell in values if cell not in start_cells])
        values[start] = PLAYER
        safe_spots.append(start)
        start_cells.append(start)
    steps = flood(start_cells, values)
    button = dice.pick(list(steps)[-len(steps) // 5 :])
    values[button] = BUTTON
    _lay_traps(dice, number, values, [*start_cells, button])
    enemies = choose_enemies(dice, _ENEMY_COSTS, number, min(2 + number * 2 // 3, 24))
    if not place_enemies(dice, values, enemies, flood(start_cells, trap_free(values)), safe_spots):
        return None
    return walled_room(values | doors)


def place_enemies(
    dice: Dice,
    values: dict[Cell, str],
    enemies: Sequence[str],
    ground: Iterable[Cell],
    safe_spots: Sequence[Cell],
) -> bool:
    """Put them on bare ground, away from the safe spots. False if they would crowd it."""
    spawn_cells = [
        cell
        for cell in ground
        if values[cell] == FLOOR
        and all(abs(cell.x - x) + abs(cell.y - y) > _MIN_DISTANCE for x, y in safe_spots)
    ]
    if len(spawn_cells) < 2 * len(enemies):
        return False
    for enemy in enemies:
        values[spawn_cells.pop(dice.between(0, len(spawn_cells) - 1))] = enemy
    return True


def walled_room(values: dict[Cell, str]) -> Room:
    rows = ([values.get(Cell(x, y), WALL) for x in range(WIDTH)] for y in range(HEIGHT))
    return Room.from_rows(rows)


def tunnel_from(values: dict[Cell, str], door: Cell) -> Cell:
    """Tunnel from a door to the nearest floor, and return the cell inside the door."""
    side = border_side(door)
    assert side is not None
    start_cell = cell = beside(door, opposite(side))
    steps = flood(values, set(INNER))
    while cell not in values:
        values[cell] = FLOOR
        cell = min((near for near in NEIGHBOURS[cell] if near in steps), key=steps.__getitem__)
    return start_cell


def trap_free(values: dict[Cell, str]) -> set[Cell]:
    return {cell for cell, value in values.items() if not BUILT_IN.tile_of(value).shunned_by}


def _lay_traps(dice: Dice, number: int, values: dict[Cell, str], landmarks: list[Cell]) -> None:
    """Patches of sludge and fire that never cut one landmark off from another."""
    spared = {near for cell in landmarks for near in (cell, *NEIGHBOURS[cell])}
    free = [cell for cell in values if cell not in spared]
    for _ in range(min(1 + (number + 1) // 2, 7)):
        trap = FIRE if number > 1 and dice.chance(0.5) else SLUDGE
        patch = grow_patch(dice, free, (1, 4) if trap == FIRE else (5, 12))
        reached = flood(landmarks[:1], trap_free(values).difference(patch))
        if all(cell in reached for cell in landmarks):
            values.update(dict.fromkeys(patch, trap))


def grow_patch(dice: Dice, free: Sequence[Cell], tries: tuple[int, int]) -> list[Cell]:
    """Joined cells of `free`. `tries` is the least and the most times that it tries to spread."""
    patch = [dice.pick(free)]
    for _ in range(dice.between(*tries)):
        grown = dice.pick(NEIGHBOURS[dice.pick(patch)])
        if grown in free:
            patch.append(grown)
    return patch


def choose_enemies(dice: Dice, costs: EnemyCosts, number: int, budget: int) -> list[str]:
    enemies = []
    while budget:
        # Weighting by cost spends a late room's budget on a few smart enemies, not many weak ones.
        known = [row for row in costs if row[1] <= number and row[2] <= budget]
        token, _, cost = dice.pick([row for row in known for _ in range(min(row[2], 3))])
        enemies.append(token)
        budget -= cost
    return enemies
