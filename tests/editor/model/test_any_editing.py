"""Random tools, pastes, map edits, renumbering, saves, undo and redo, over a whole campaign.

`Mishaps` adds Discard, writes that fail and kills. The content is not the built-in one.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from editor.files import saving, steps, trash
from editor.files.recovery import Recovery, find_unsaved
from editor.model import map_edits
from editor.model.drawing.cell_rect import nearest_cell
from editor.model.drawing.session import EditSession
from editor.model.drawing.tools import TOOLS, Mirror
from editor.model.errors import EditorError, WriteError
from editor.model.workspace import Workspace
from game.core.cells import SIDES
from game.level import check_room
from game.level.reachability import find_boots
from tests.editor.disk_faults import (
    FAILURES,
    assert_survives_kills,
    failing,
    files_in,
    recovered,
    state,
)
from tests.support.made_up import MADE_UP
from tests.support.rooms import cell, save, set_name, valid

CELLS = st.builds(nearest_cell, st.integers(-3, 22), st.integers(-2, 11))
VALUES = st.sampled_from([*MADE_UP.tokens, "P", "P", "0", "5", "9999"])
TYPED = VALUES | st.sampled_from(["q", "10000", " k2 "])
STEPS = st.integers(-4, 4)
NUMBERS = st.integers(0, 6)
WALLS = st.sampled_from(SIDES)
FORBIDDEN = {"corner-exit", "many-players", "unknown-token"}


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = save(Path(tempfile.mkdtemp()), {n: valid(n) for n in range(3)})
        self.workspace, self.recovery = Workspace(self.folder, MADE_UP), Recovery()
        self.session, self.first = EditSession(self.workspace), state(self.workspace)

    def travel(self, back):
        return (steps.undo if back else steps.redo)(self.workspace, self.recovery)

    def one_step(self, action, *given):
        """Whatever it changes, one undo takes back and one redo brings again."""
        before, count = state(self.workspace), len(self.workspace.history.past)
        with suppress(EditorError):
            action(*given)
        after, made = state(self.workspace), len(self.workspace.history.past) - count
        assert made == 1 or (made == 0 and after == before)
        if made:
            assert self.travel(True) and state(self.workspace) == before
            assert self.travel(False) and state(self.workspace) == after

    @rule(
        tool=st.sampled_from(list(TOOLS.values())),
        value=VALUES,
        path=st.lists(CELLS, min_size=1, max_size=3),
    )
    def gesture(self, tool, value, path):
        self.session.choose_brush(value)
        self.session.choose_tool(tool)
        self.drag(path)

    def drag(self, path):
        self.session.press(path[0])
        for spot in path:
            self.session.move_to(spot)
        self.one_step(self.session.release)

    @rule(across=st.booleans(), down=st.booleans(), room=NUMBERS)
    def change_view(self, across, down, room):
        self.session.mirror = Mirror(across, down)
        self.workspace.go_to(room)

    @rule(back=st.booleans(), times=st.integers(1, 3))
    def undo_or_redo(self, back, times):
        for _ in range(times):
            self.travel(back)

    @invariant()
    def the_rules_hold(self):
        problems = check_room(self.session.room, self.workspace.number)
        assert FORBIDDEN.isdisjoint(problem.code for problem in problems)
        assert not self.workspace.conflicts
        rooms, manifest = state(self.workspace)
        content = MADE_UP.with_boots(any(map(find_boots, rooms.values())))
        assert {each.content for each in (*rooms.values(), manifest)} == {content}

    def teardown(self):
        latest, count = state(self.workspace), len(self.workspace.history.past)
        for back, expected in ((True, self.first), (False, latest)):
            for _ in range(count):
                assert self.travel(back)
            saving.save(self.workspace)
            assert state(self.workspace) == expected == state(Workspace(self.folder, MADE_UP))
        self.recovery.forget()
        shutil.rmtree(self.folder)


class Painting(Editing):
    clipboard = "W"

    @rule(path=st.lists(CELLS, min_size=1, max_size=3))
    def drag_again(self, path):
        self.drag(path)

    @rule(text=TYPED)
    def type(self, text):
        self.one_step(self.session.type_value, text)

    @rule(dx=STEPS, dy=STEPS)
    def select_and_copy(self, dx, dy):
        self.session.stretch_selection(dx, dy)
        self.clipboard = self.session.selection.text

    @rule(
        rows=st.none() | st.lists(st.lists(TYPED, max_size=4), max_size=4),
        pointer=st.none() | CELLS,
        turn=st.booleans(),
    )
    def paste(self, rows, pointer, turn):
        text = self.clipboard if rows is None else "\n".join(map("\t".join, rows))
        before = state(self.workspace)
        with suppress(EditorError):
            self.session.paste(text, pointer)
            if turn:
                self.session.turn_selection(True)
        assert state(self.workspace) == before
        self.one_step(self.session.place)

    @rule(dx=STEPS, dy=STEPS)
    def move(self, dx, dy):
        self.one_step(self.session.shift_selection, dx, dy)

    @rule(how=st.sampled_from(["flip_selection", "turn_selection"]), way=st.booleans())
    def flip_or_turn(self, how, way):
        self.one_step(getattr(self.session, how), way)

    @rule()
    def erase(self):
        self.one_step(self.session.clear_selection)

    @invariant()
    def only_level_0_has_a_player(self):
        assert self.workspace.number == 0 or not self.session.room.find("P")


class Shaping(Editing):
    def links(self):
        rooms = state(self.workspace)[0]
        return sorted({(n, target) for n in rooms for target in rooms[n].exits.values()})

    @rule(other=NUMBERS, side=WALLS)
    def join(self, other, side):
        here, before = self.workspace.number, self.links()
        if other != here:
            self.one_step(map_edits.join, self.workspace, here, other, side)
            assert self.links() == before or {*before, (here, other), (other, here)} <= {
                *self.links()
            }

    @rule(side=WALLS)
    def branch(self, side):
        self.one_step(map_edits.branch, self.workspace, self.workspace.number, side)

    @rule(edit=st.sampled_from([map_edits.insert, map_edits.cut]), place=st.integers(0, 20))
    def insert_or_cut(self, edit, place):
        if links := self.links():
            self.one_step(edit, self.workspace, *links[place % len(links)])

    @rule(number=st.none() | NUMBERS)
    def add(self, number):
        if number is None:
            self.one_step(map_edits.add, self.workspace, self.workspace.blank_room)
        else:
            self.one_step(map_edits.visit, self.workspace, number)

    @rule(new=NUMBERS)
    def renumber(self, new):
        self.one_step(steps.renumber, self.workspace, new, self.recovery)

    @rule(name=st.sampled_from(["", "Cave", "Hall"]))
    def name(self, name):
        self.one_step(steps.edit_manifest, self.workspace, set_name(self.workspace.number, name))

    @rule(seed=NUMBERS)
    def generate(self, seed):
        with suppress(EditorError):
            self.one_step(self.workspace.current.commit, map_edits.generated(self.workspace, seed))

    @rule()
    def make_final(self):
        self.one_step(steps.choose_final, self.workspace, self.workspace.number)

    @rule()
    def delete(self):
        self.one_step(steps.delete, self.workspace, self.recovery)

    @rule()
    def restore(self):
        for entry in trash.deleted(self.workspace)[:1]:
            self.one_step(steps.restore, self.workspace, entry, self.recovery)

    @rule()
    def save(self):
        saving.save(self.workspace)
        assert state(Workspace(self.folder, MADE_UP)) == state(self.workspace)


class Mishaps(RuleBasedStateMachine):
    """Each action is killed at every moment, or has its writes fail from some moment on."""

    ACTIONS = st.sampled_from(
        ["renumber", "undo", "undo", "redo", "save", "delete", "restore", "final", "name"]
    )

    def __init__(self):
        super().__init__()
        self.root, self.patch = Path(tempfile.mkdtemp()), pytest.MonkeyPatch()
        self.patch.setenv("INFAME_HOME", str(self.root / "home"))
        self.patch.setattr(os, "fsync", lambda _: None)
        self.folder = save(self.root / "mine", {n: valid(n) for n in range(3)})
        self.has_deleted = False

    @initialize(toml=st.sampled_from([None, "final = 2", '[names]\n1 = "One" # kept']))
    def start(self, toml):
        if toml:
            (self.folder / "campaign.toml").write_text(toml)
        self.workspace, self.recovery = Workspace(self.folder, MADE_UP), Recovery()
        self.ever_saved = self.layouts_on_disk()

    def layouts_on_disk(self):
        rooms = [level.room for level in Workspace(self.folder, MADE_UP).stored.levels.values()]
        return {tuple(at in room.exits or value for at, value in room) for room in rooms}

    def action(self, name, number):
        workspace, recovery = self.workspace, self.recovery
        here = workspace.number
        self.has_deleted |= name == "delete"
        return {
            "renumber": partial(steps.renumber, workspace, number, recovery),
            "undo": partial(steps.undo, workspace, recovery),
            "redo": partial(steps.redo, workspace, recovery),
            "save": partial(saving.save, workspace),
            "delete": partial(steps.delete, workspace, recovery),
            "restore": lambda: [
                steps.restore(workspace, entry, recovery) for entry in trash.deleted(workspace)[:1]
            ],
            "final": partial(steps.choose_final, workspace, here, recovery),
            "name": partial(
                steps.edit_manifest, workspace, set_name(here, f"No. {number}"), recovery=recovery
            ),
        }[name]

    def checked(self, name, number, run):
        """Only a save puts what was unsaved on the disk."""
        workspace, old = self.workspace, self.workspace.number
        ending, moves = Workspace(self.folder, MADE_UP).stored.final, {old: number}
        if number in workspace.documents:
            moves[number] = old
        run(self.action(name, number))
        stored = Workspace(self.folder, MADE_UP).stored
        if name == "save":
            assert state(Workspace(self.folder, MADE_UP)) == state(workspace)
            assert not workspace.has_unsaved_work
            self.ever_saved |= self.layouts_on_disk()
        elif name == "renumber" and ending and workspace.number == number:
            assert stored.final == moves.get(ending, ending)
        if not self.has_deleted:  # Which leaves exits and `final` naming a missing room.
            assert self.layouts_on_disk() <= self.ever_saved
            settings = stored.manifest
            assert {settings.final, *settings.names, *settings.themes} <= {None, *stored.levels}

    @rule(room=NUMBERS, place=st.sampled_from(["C3", "D7"]), value=st.sampled_from("FM"))
    def paint(self, room, place, value):
        self.workspace.go_to(room)
        self.workspace.current.commit(self.workspace.current.room.put(cell(place), value))

    @rule(room=NUMBERS, side=WALLS, then=NUMBERS)
    def branch(self, room, side, then):
        self.workspace.go_to(room)
        with suppress(EditorError):
            map_edits.branch(self.workspace, self.workspace.number, side)
        self.workspace.go_to(then)

    @rule(actions=st.lists(st.tuples(ACTIONS, NUMBERS), min_size=1, max_size=3))
    def killed(self, actions):
        def run(action):
            assert_survives_kills(self.workspace, self.recovery, partial(unless_refused, action))

        for name, number in actions:
            self.checked(name, number, run)

    @rule(name=ACTIONS, number=NUMBERS, first=st.integers(0, 14), how=st.sampled_from(FAILURES))
    def failed(self, name, number, first, how):
        """While it is refused, it is tried again with a later failure."""

        def run(action):
            before = files_in(self.folder), state(self.workspace), self.workspace.history
            for moment in count(first):
                try:
                    with failing(moment, how):
                        try:
                            return unless_refused(action)
                        except WriteError:
                            self.workspace.sync()  # The editor goes on watching the folder.
                            raise
                except WriteError:
                    self.workspace.sync()
                now = files_in(self.folder), state(self.workspace), self.workspace.history
                assert now == before

        self.checked(name, number, run)
        assert_survives_kills(self.workspace, self.recovery, lambda: None)

    @rule(discard=st.booleans())
    def restart(self, discard):
        expected = state(Workspace(self.folder, MADE_UP) if discard else self.workspace)
        self.recovery.keep(self.workspace)
        if discard:
            self.recovery.forget()
        self.recovery._lock.release()  # As the system does for a killed process.
        self.workspace, self.recovery = recovered(self.folder, MADE_UP), Recovery()
        assert state(self.workspace) == expected
        for work in find_unsaved()[0]:
            work.discard()

    def teardown(self):
        self.patch.undo()
        if hasattr(self, "recovery"):
            self.recovery.forget()
        shutil.rmtree(self.root)


def unless_refused(action):
    """Only a failed write is passed on."""
    try:
        action()
    except WriteError:
        raise
    except EditorError:
        pass


def case(machine, examples, length):
    options = settings(max_examples=examples, stateful_step_count=length)
    return type(machine.__name__, (machine.TestCase,), {"settings": options})


TestPainting, TestShaping = case(Painting, 8, 40), case(Shaping, 4, 25)
TestMishaps = case(Mishaps, 5, 15)
TestLongPainting = pytest.mark.slow(case(Painting, 25, 40))
TestLongShaping = pytest.mark.slow(case(Shaping, 20, 25))
TestLongMishaps = pytest.mark.slow(case(Mishaps, 20, 15))
