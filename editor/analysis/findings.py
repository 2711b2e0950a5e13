"""The problem list: this room's problems, then the campaign's, then the other invalid rooms."""

from collections.abc import Container
from typing import NamedTuple

from editor.analysis.play_analysis import Badge
from editor.analysis.verdict_words import still_checking, verdict_word
from editor.model.survey import MAX_LISTED, Survey
from editor.model.workspace import Workspace
from game.content.declarations import Declaration
from game.core.words import tr
from game.level import Cell, Room, check_room
from game.level.problems import ContentProblem, LevelProblem, errors
from game.level.reachability import open_cells, player_ground


class Finding(NamedTuple):
    severity: str
    place: str
    message: str
    level: int | None = None
    cell: Cell | None = None
    declaration: Declaration | None = None
    """The one whose form mends it."""


class Findings:
    """The room's and the campaign's problems, each cached until its subject changes."""

    def __init__(self) -> None:
        self.in_room: list[Finding] = []
        self.in_campaign: list[Finding] = []
        self.unreachable: list[Cell] = []
        self._room_key: object = None
        self._campaign_key: tuple[Survey, int] | None = None

    @property
    def room_is_valid(self) -> bool:
        return all(finding.severity != "error" for finding in self.in_room)

    def update(self, workspace: Workspace, room: Room) -> None:
        """`room` is the current room as shown, with any stroke still under way."""
        document, survey = workspace.current, workspace.survey
        key = (room, document.number, document.saved, document.outside)
        if key != self._room_key:
            self._room_key = key
            self.in_room = _in_room(workspace, room)
            ground = player_ground(room, document.number)
            self.unreachable = [cell for cell in open_cells(room) if ground and cell not in ground]
        last = self._campaign_key
        if last is None or last[0] is not survey or last[1] != document.number:
            self._campaign_key = (survey, document.number)
            self.in_campaign = campaign_findings(survey, document.number)


def _in_room(workspace: Workspace, room: Room) -> list[Finding]:
    document = workspace.current
    number, saved, name = document.number, document.saved, document.path.name
    found = []
    if saved and saved.fault:
        remedy = tr("Saving replaces it with this grid, and keeps the old one as .bak.")
        found.append(Finding("error", name, f"{saved.fault} {remedy}"))
    if document.outside:
        cause = document.outside.fault or tr("It differs from this room.")
        message = tr("Changed outside the editor, not loaded. {cause}", cause=cause)
        found.append(Finding("warning", name, message))
    problems = check_room(room, number)
    problems += saved.replaced if saved and saved.room == room else ()
    for problem in problems:
        place = problem.cell.name if problem.cell else tr("Room")
        fault = problem.cell and room.content.broken.get(room[problem.cell].upper())
        entry = fault.entry if fault and problem.code == "bad-content" else None
        found.append(Finding(problem.severity, place, problem.message, number, problem.cell, entry))
    return found


def verdict_findings(badge: Badge, place: str, level: int | None = None) -> list[Finding]:
    """Why the bot has not proved a room or the campaign, if it has not."""
    severity = "error" if badge.verdict == "impossible" else "warning"
    message = f"{verdict_word(badge.verdict).capitalize()}. {badge.reason}"
    if badge.verdict == "checking":
        message = still_checking(badge.reason or "")
    return [Finding(severity, place, message, level)] if badge.reason else []


def stop_findings(whole: Badge, told: Container[int]) -> list[Finding]:
    """Where the campaign's run was stopped, unless that room's own failure is `told` already."""
    if whole.stopped_in is None or whole.stopped_in in told:
        return []
    return verdict_findings(whole, tr("Campaign"), whole.stopped_in)


def campaign_findings(survey: Survey, current: int | None = None) -> list[Finding]:
    """The campaign's own problems, and each invalid room but the `current` one."""
    found = []
    for problem in (*survey.routes.problems, *survey.problems):
        level, door = (
            (problem.level, problem.door) if isinstance(problem, LevelProblem) else (None, None)
        )
        message = problem.message
        if isinstance(problem, LevelProblem) and problem.code == "missing-level":
            message = f"{problem.cause} {tr('Double-click the exit to design it.')}"
        entry = problem.entry if isinstance(problem, ContentProblem) else None
        found.append(Finding(problem.severity, tr("Campaign"), message, level, door, entry))
    for invalid in survey.invalid:
        if (number := invalid.number) != current:
            first = errors(invalid.problems)[0]
            place = tr("Level {level}", level=number)
            found.append(Finding("error", place, str(first), number, first.cell))
    if MAX_LISTED in (len(survey.problems), len(survey.invalid)):
        message = tr("The list stops here. infame check gives all.")
        found.append(Finding("warning", tr("Campaign"), message))
    return found
