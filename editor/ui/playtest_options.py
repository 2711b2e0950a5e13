"""Where and how a playtest starts, and what becomes of its result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from game.content.tiles import PLAYER, Pickup
from game.core.dice import fresh_seed
from game.core.words import mark, tr
from game.dungeon.analysis.clears import clear_from
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.inventory import NOTHING
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import World
from game.level import Cell
from game.level.reachability import Entrance, choose_entrance, open_cells, ways_in
from game.ui.widgets.menu import turned

PLAYTEST_KEYS = "F5 or Ctrl+P"


class PlaytestOptions:
    """The entrance, the difficulty and the boots that the next playtest will use."""

    def __init__(self, session: EditSession, analysis: PlayAnalysis) -> None:
        self._session, self._analysis = session, analysis
        self._chosen: dict[tuple[object, int], Cell | None] = {}
        self.boots = False
        """Whether to give them even where a player may arrive with none."""

    @property
    def entrance(self) -> Entrance | None:
        """The chosen entrance, or else the one by which a player first comes in."""
        workspace = self._session.workspace
        number = workspace.number
        if (place := (workspace.numbering, number)) in self._chosen:
            return min(self._ways, key=lambda way: way.exit != self._chosen[place], default=None)
        passage = workspace.survey.graph.first_arrival(number).passage
        return choose_entrance(self._session.room, number, passage)

    @property
    def entrance_label(self) -> str:
        way, room = self.entrance, self._session.room
        if way is None:
            return tr("Nowhere to stand")
        cell = way.exit or way.start_cell
        if way.exit and (source := self._source_of(way, room.exits[cell])) is not None:
            return tr("Enter at {cell}, from level {level}", cell=cell.name, level=source)
        if room[cell] == PLAYER:
            return tr("Enter at {cell}, the start", cell=cell.name)
        return tr("Enter at {cell}", cell=cell.name)

    def next_entrance(self) -> None:
        if way := self.entrance:
            following = turned(self._ways, way, 1)
            workspace = self._session.workspace
            self._chosen[workspace.numbering, workspace.number] = following.exit

    def next_difficulty(self) -> None:
        self._analysis.difficulty = turned(list(DIFFICULTIES), self._analysis.difficulty, 1)

    def toggle_boots(self) -> None:
        self.boots = not self.boots

    def worlds(self, from_cursor: bool) -> Callable[[], World]:
        """A factory of identical new worlds, with the campaign as it stands."""
        session, way, difficulty = self._session, self.entrance, self._analysis.difficulty
        if way is None:
            raise EditorError(tr("There is nowhere to stand. Erase some wall first."))
        start_cell = session.cursor if from_cursor else way.start_cell
        if from_cursor and start_cell not in open_cells(session.room):
            raise EditorError(
                tr("Nobody can stand on {cell}. Move the cursor to floor.", cell=start_cell.name)
            )
        level = replace(session.workspace.current.level, fault=None)
        campaign, seed = session.workspace.campaign.with_level(level), fresh_seed()
        course = self._analysis.course(level.number)
        lent = course.lent_at(start_cell) if course else NOTHING  # Or a lock would stop it.
        if self.boots and not lent[Pickup.BOOTS]:
            lent = lent.plus(Pickup.BOOTS)

        def new_world() -> World:
            world = World(campaign, seed, difficulty, level.number, playtest_at=start_cell)
            if lent:
                world.enter(replace(world.checkpoint, inventory=lent))
            return world

        return new_world

    def take_result(self, playtest: Replay) -> None:
        """Keep the run so that it can be watched, and as a proof if it won its room."""
        workspace, analysis = self._session.workspace, self._analysis
        analysis.playtest = playtest
        course, clear = analysis.course(playtest.number), clear_from(playtest)
        if course is None or clear is None:
            return
        proof = analysis.bot_result(course.number).proof
        if way := workspace.wins.add(course, clear):
            if proof is None or proof.by != "bot":
                workspace.wins.needed.add(course.room)
            text = mark("Your win proves the way from {cell} to level {level}. Save to keep it.")
            self._session.say(tr(text, cell=way.start_cell.name, level=way.target))
        elif proof and proof.verdict == "unproved":
            text = tr(
                "That run is no proof. It must go from a real entrance to an exit that leads on, "
                "and outlive any fire."
            )
            self._session.say(text, refused=True)

    def _source_of(self, way: Entrance, beyond: int) -> int | None:
        """A room from which a player arrives by this entrance, whose door leads to `beyond`."""
        workspace, room = self._session.workspace, self._session.room
        number, neighbour = workspace.number, workspace.documents.get(beyond)
        if neighbour and beyond != number and number in neighbour.room.exits.values():
            return beyond
        passages = filter(None, workspace.survey.graph.passages.get(number, []))
        return next((p.level for p in passages if choose_entrance(room, number, p) == way), None)

    @property
    def _ways(self) -> Sequence[Entrance]:
        return ways_in(self._session.room, self._session.workspace.number)
