"""Edits to how rooms are joined. Each is one step, and gives a sentence on what it did."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import inf

from editor.model.doors import door_to, new_door, way_back, without_exits
from editor.model.drawing.painting import replaced
from editor.model.errors import EditorError
from editor.model.history import Step, adding
from editor.model.workspace import Workspace, first_free
from game.content.tiles import FLOOR, PLAYER
from game.core.cells import RIGHT, Cell, Side, opposite
from game.core.words import and_list, mark, tr
from game.level.checks import check_room
from game.level.formats.level_file import Level, file_name
from game.level.generate.generator import generate_room
from game.level.room import Room, border_side

_START, _BUTTON_CELL, _ENEMY_CELL = Cell(4, 4), Cell(9, 4), Cell(13, 2)
_ROOMS_TRIED = 10


def join(workspace: Workspace, source: int, target: int, side: Side) -> str:
    """Give each room a door to the other, if it has none. `target` lies on that `side`."""
    here, there = _room(workspace, source), _room(workspace, target)
    out, back = door_to(here, target), door_to(there, source)
    pair = {"one": source, "other": target}
    if out and back and {source, target} <= workspace.documents.keys():
        raise EditorError(tr("Levels {one} and {other} are already joined.", **pair))
    if out is None:
        out = way_back(here, source, back) if back else new_door(here, source, side)
        here = out.made(here, target)
    if back is None:
        there = way_back(there, target, out).made(there, source)
    campaign = workspace.campaign
    onward = source == campaign.final and target not in campaign.reached
    rooms = {source: here, target: there}
    step = Step(lambda: tr("joining levels {one} and {other}", **pair), target, rooms)
    return _edit(workspace, step, tr("Joined levels {one} and {other}.", **pair), onward)


def branch(workspace: Workspace, source: int, side: Side) -> str:
    """A new room on that side. If `source` is the final room, the new one becomes final."""
    here, onward = _room(workspace, source), source == workspace.campaign.final
    winning = {n for n in here.exits.values() if onward and n not in workspace.documents}
    number = _unused_number(workspace, source, winning)
    for target in winning:  # They would now lead to generated rooms.
        here = without_exits(here, target)
    out, there = new_door(here, source, side), _furnished(workspace.blank_room, number)
    rooms = {
        source: out.made(here, number),
        number: way_back(there, number, out).made(there, source),
    }
    done = tr("Made level {number}, joined to level {source}.", number=number, source=source)
    return _edit(workspace, adding(number, rooms), done, onward)


def insert(workspace: Workspace, one: int, other: int) -> str:
    """A new room between two that are joined. Their doors stay where they are."""
    ends, number = _ends(workspace, one, other), _unused_number(workspace)
    middle, rooms, side = _furnished(workspace.blank_room, number), {}, RIGHT
    for end, (room, far) in ends.items():
        if door := door_to(room, far):
            middle = way_back(middle, number, door).made(middle, end)
            side = border_side(door.cells[0]) or side
        rooms[end] = replaced(room, {str(far): str(number)})
    for end in (one, other):
        if not middle.find(str(end)):
            middle = new_door(middle, number, side).made(middle, end)
            side = opposite(side)
    rooms[number] = middle
    step = Step(lambda: tr("inserting level {number}", number=number), number, rooms)
    done = mark("Put level {number} between levels {one} and {other}.")
    return _edit(workspace, step, tr(done, number=number, one=one, other=other))


def cut(workspace: Workspace, one: int, other: int) -> str:
    ends = _ends(workspace, one, other)
    rooms = {end: without_exits(room, far) for end, (room, far) in ends.items()}
    shown = workspace.number if workspace.number in rooms else min(rooms)
    if one == other:
        label, done = mark("cutting level {one}'s loop"), mark("Cut level {one}'s loop.")
    else:
        label = mark("cutting the link between levels {one} and {other}")
        done = mark("Cut the link between levels {one} and {other}.")
    step = Step(lambda: tr(label, one=one, other=other), shown, rooms)
    return _edit(workspace, step, tr(done, one=one, other=other))


def add(workspace: Workspace, room: Room) -> str:
    number = workspace.free_number()
    done = tr("Added level {number}.", number=number)
    return _edit(workspace, adding(number, {number: room}), done)


def duplicate(workspace: Workspace) -> str:
    """A copy of the room on screen, without its name and its player start."""
    source, room, old = workspace.number, workspace.current.room, workspace.campaign.manifest
    number, copy = workspace.free_number(), replaced(room, {PLAYER: FLOOR})
    label = partial(tr, mark("copying level {level}"), level=source)
    step = Step(label, number, {number: copy}, settings=(old, old.copied(source, number)))
    workspace.edit(_keeping_the_ending(workspace, step))
    return tr("Copied level {level} as level {copy}.", level=source, copy=number)


def visit(workspace: Workspace, number: int) -> str:
    """Go to a room. A missing one is made, with a way back to each room that leads there."""
    if number in workspace.documents:
        workspace.go_to(number)
        return ""
    room = _with_ways_back(workspace, workspace.blank_room, number)
    onward = workspace.campaign.final in room.exits.values()
    sources = sorted(set(room.exits.values()))
    if len(sources) > 1:
        made = mark("Made level {number}, with doors back to levels {sources}.")
        done = tr(made, number=number, sources=and_list(sources))
    elif sources:
        done = tr("Made level {number}, with the way back in place.", number=number)
    else:
        done = tr("Made level {number}.", number=number)
    return _edit(workspace, adding(number, {number: room}), done, onward)


def generated(workspace: Workspace, seed: int) -> Room:
    """A new room for the open level. If it can, its way back faces the door that leads to it."""
    number, documents = workspace.number, workspace.documents
    leading_here = (n for n in workspace.numbers if number in documents[n].room.exits.values())
    source = next(leading_here, None)
    generate = partial(generate_room, number, came_from=source, content=workspace.content)
    if source is None or number in (0, source):
        return generate(seed)
    if door := door_to(documents[source].room, number):
        for attempt in range(_ROOMS_TRIED):
            room = without_exits(generate(seed + attempt), source)
            back = way_back(room, number, door)
            taken = {border_side(cell) for cell in room.exits}
            room = back.made(room, source)
            if border_side(back.cells[0]) not in taken and not check_room(room, number):
                return room
    return generate(seed)


def _keeping_the_ending(workspace: Workspace, step: Step, onward: bool = False) -> Step:
    """`step`, made to leave the ending where it is or, if `onward`, to move it to its own room.

    A campaign that ends in level 0 or in an invalid room is unfinished, so its ending may move.
    """
    campaign = workspace.campaign
    final = step.number if onward else campaign.final
    if not (onward or (final and final in campaign.levels and campaign.levels[final].valid)):
        return step
    changed = {
        number: Level(workspace.folder / file_name(number), number, room)
        for number, room in step.rooms.items()
        if room
    }
    if replace(campaign, levels={**campaign.levels, **changed}).final == final:
        return step
    old, new = step.settings or (campaign.manifest, campaign.manifest)
    return replace(step, settings=(old, replace(new, final=final)))


def _edit(workspace: Workspace, step: Step, done: str, onward: bool = False) -> str:
    """Returns `done`, and a sentence on the ending if there is anything to say of it."""
    step = _keeping_the_ending(workspace, step, onward)
    workspace.edit(step)
    if onward:
        return f"{done} {tr('The campaign now ends in level {number}.', number=step.number)}"
    if step.settings:
        final = workspace.campaign.final
        return f"{done} {tr('The ending stays in level {number}.', number=final)}"
    return done


def _room(workspace: Workspace, number: int) -> Room:
    """The room as it is. One that is missing or blank gets the least that makes it playable."""
    document = workspace.documents.get(number)
    if document and document.fault and not document.unsaved:
        raise EditorError(
            tr("{file} holds no proper grid. Mend and save it first.", file=document.path.name)
        )
    if document and document.room != workspace.blank_room:
        return document.room
    room = _furnished(workspace.blank_room, number)
    return room if document else _with_ways_back(workspace, room, number)


def _furnished(room: Room, number: int) -> Room:
    """With a tile that opens the exits, and the mildest enemy."""
    buttons = [tile for tile in room.content.tiles.values() if tile.opens_exits]
    enemies = sorted(room.content.enemies.values(), key=lambda e: (e.first_depth or inf, e.cost))
    for cell, rows in ((_BUTTON_CELL, buttons), (_ENEMY_CELL, enemies)):
        room = room.put(cell, rows[0].code) if rows else room
    return room if number else room.put(_START, PLAYER)


def _with_ways_back(workspace: Workspace, room: Room, number: int) -> Room:
    # The room on screen goes first, so that its door is the one that is matched exactly.
    for source in dict.fromkeys([workspace.number, *workspace.numbers]):
        leading = workspace.documents[source].room
        if number in leading.exits.values() and (door := door_to(leading, number)):
            try:
                room = way_back(room, number, door).made(room, source)
            except EditorError:  # The walls are full.
                break
    return room


def _ends(workspace: Workspace, one: int, other: int) -> Mapping[int, tuple[Room, int]]:
    """Each of the two rooms that leads to the other, and that other's number."""
    ends = {
        end: (_room(workspace, end), far)
        for end, far in ((one, other), (other, one))
        if end in workspace.documents and far in workspace.documents[end].room.exits.values()
    }
    if not ends:
        generated = mark("Level {number} is generated, so it leads on. Click it to design it.")
        raise EditorError(tr(generated, number=min(one, other)))
    return ends


def _unused_number(workspace: Workspace, source: int = -1, given_up: set[int] | None = None) -> int:
    """The lowest that no room has or leads to. Exits from `source` to `given_up` do not count."""
    taken = {0, workspace.campaign.manifest.final or 0, source, *workspace.documents}
    for number, document in workspace.documents.items():
        targets = set(document.room.exits.values())
        taken |= targets - given_up if given_up and number == source else targets
    return first_free(taken)
