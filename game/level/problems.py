"""What can be wrong with a room or a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from game.content.declarations import Declaration
from game.core.cells import Cell

_WARNINGS = {
    "border-replaced",
    "player-ignored",
    "unreachable-exit",
    "sealed-enemy",
    "unsafe-entrance",
    "no-switch",
    "unknown-setting",
    "misnamed-file",
    "missing-level",
    "orphan-level",
    "soft-lock",
    "barred-way",
    "keys-not-checked",
}


@dataclass(frozen=True)
class Problem:
    """An error or a warning. `message` gives the cause and the remedy; `code` is stable."""

    code: str
    message: str
    cell: Cell | None = None

    @property
    def severity(self) -> Literal["error", "warning"]:
        return "warning" if self.code in _WARNINGS else "error"

    def __str__(self) -> str:
        return f"{self.cell.name}: {self.message}" if self.cell else self.message


class Caution(Problem):
    """A warning, under a code that is otherwise an error."""

    @property
    def severity(self) -> Literal["warning"]:
        return "warning"


@dataclass(frozen=True)
class LevelProblem(Problem):
    """A campaign problem that is fixed in one room, so that the editor can go there."""

    level: int = 0
    door: Cell | None = None
    cause: str = ""
    """The message without its remedy, where the editor has a remedy of its own."""


@dataclass(frozen=True)
class ContentProblem(Problem):
    """A wrong declaration, so that the editor can open its form."""

    entry: Declaration | None = None


class LevelError(Exception):
    """A file holds no 20 by 10 grid. `problem` says why."""

    def __init__(self, file: str, problem: Problem) -> None:
        super().__init__(file, problem)
        self.file = file
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.file}: {self.problem}"


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def errors_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.severity != "error")
