"""Random tools, pastes, undo and redo, in two rooms at once."""

from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from editor.files.steps import travel
from editor.model.area import nearest_cell
from editor.model.errors import EditorError
from editor.model.history import History
from editor.model.session import EditSession
from editor.model.tools import TOOLS, Mirror
from editor.model.workspace import Workspace
from game.level import Room, check_room
from game.level.tokens import TOKENS

CELLS = st.builds(nearest_cell, st.integers(-3, 22), st.integers(-2, 11))
VALUES = st.sampled_from([*TOKENS, "P", "P", "0", "9999"])
TYPED = VALUES | st.sampled_from(["q", "10000", " k2 "])
STEPS = st.integers(-4, 4)
FORBIDDEN = {"corner-exit", "many-players", "player-ignored", "unknown-token"}


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.session = EditSession(Workspace(Path(__file__).with_name("never saved")))
        self.session.workspace.add()
        self.session.workspace.history = History()
        self.clipboard = "W"

    def one_step(self, action):
        document = self.session.workspace.current
        before, steps = document.room, len(self.session.workspace.history.past)
        with suppress(EditorError):
            action()
        assert len(self.session.workspace.history.past) == steps + (document.room != before)

    @rule(
        tool=st.sampled_from(list(TOOLS.values())),
        value=VALUES,
        path=st.lists(CELLS, min_size=1, max_size=3),
    )
    def gesture(self, tool, value, path):
        self.session.choose_brush(value)
        self.session.choose_tool(tool)
        self.drag(path)

    @rule(path=st.lists(CELLS, min_size=1, max_size=3))
    def drag(self, path):
        self.session.press(path[0])
        for cell in path:
            self.session.move_to(cell)
        self.one_step(self.session.release)

    @rule(across=st.booleans(), down=st.booleans(), room=st.integers(0, 1))
    def change_view(self, across, down, room):
        self.session.mirror = Mirror(across, down)
        self.session.workspace.number = room

    @rule(text=TYPED)
    def type(self, text):
        self.one_step(lambda: self.session.type_value(text))

    @rule(dx=STEPS, dy=STEPS)
    def select_and_copy(self, dx, dy):
        self.session.stretch_selection(dx, dy)
        self.clipboard = self.session.selection.text

    @rule(rows=st.none() | st.lists(st.lists(TYPED, max_size=4), max_size=4))
    def paste(self, rows):
        text = self.clipboard if rows is None else "\n".join(map("\t".join, rows))
        self.one_step(lambda: self.session.paste(text))

    @rule(dx=STEPS, dy=STEPS)
    def move(self, dx, dy):
        self.one_step(lambda: self.session.change_selection(lambda s: s.shifted(dx, dy)))

    @rule(across=st.booleans())
    def flip(self, across):
        self.one_step(lambda: self.session.change_selection(lambda s: s.flipped(across)))

    @rule()
    def cut(self):
        self.one_step(self.session.clear_selection)

    @rule(back=st.booleans())
    def travel(self, back):
        travel(self.session.workspace, back, self.session.workspace.number, None)

    @invariant()
    def the_rules_hold(self):
        problems = check_room(self.session.room, self.session.workspace.number)
        assert FORBIDDEN.isdisjoint(problem.code for problem in problems)

    def teardown(self):
        workspace = self.session.workspace
        latest, steps = workspace.campaign, len(workspace.history.past)
        while travel(workspace, True, None, None):
            pass
        assert {document.room for document in workspace.documents.values()} == {Room.empty()}
        for _ in range(steps):
            travel(workspace, False, None, None)
        assert workspace.campaign == latest


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=80, stateful_step_count=40)
