"""Where the designer left off: the window's size, and the room in each campaign."""

from typing import Annotated

from editor.files.recovery import LevelNumber
from editor.model.workspace import Workspace
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Record, between

_MAX_CAMPAIGNS = 50
_Length = Annotated[int, between(1, 100_000)]


class _Places(Record, frozen=True):
    rooms: list[tuple[str, LevelNumber]] = []  # noqa: RUF012  # msgspec copies it.
    """Each campaign's folder and its room, latest first."""
    window: tuple[_Length, _Length] | None = None


def last_window_size(report: Report) -> tuple[int, int] | None:
    return (_stored(report).read() or _Places()).window


def return_to_room(workspace: Workspace, report: Report) -> None:
    number = dict((_stored(report).read() or _Places()).rooms).get(str(workspace.folder))
    if number is not None and number in workspace.documents and not workspace.room_chosen:
        workspace.go_to(number)


def remember_place(workspace: Workspace, window: tuple[int, int] | None, report: Report) -> None:
    """With no `window`, the size stays as it was."""
    folder = str(workspace.folder)

    def change(old: _Places | None) -> _Places:
        old = old or _Places()
        rooms = [(folder, workspace.number), *(each for each in old.rooms if each[0] != folder)]
        return _Places(rooms[:_MAX_CAMPAIGNS], window or old.window)

    _stored(report).change(change)


def _stored(report: Report) -> JsonStore[_Places]:
    return JsonStore(home() / "editor.json", _Places, lambda same: same, lambda same: same, report)
