"""The open rooms, and the campaign that they make, brought up to date one change at a time."""

from collections import UserDict
from collections.abc import Callable
from dataclasses import replace

from editor.model.document import Document, RoomChanged
from editor.model.history import Step
from editor.model.survey import Surveyor
from game.level.campaign.campaign import Campaign
from game.level.reachability import find_boots


class Documents(UserDict[int, Document]):
    """The open rooms by number. Each reports its changes, so only changed ones are rechecked."""

    def __init__(self, stored: Campaign, record: Callable[[Step], object]) -> None:
        super().__init__()
        self._record = record
        self._changed: set[int] = set()
        self._numbers: list[int] | None = None
        self._unsaved: set[int] = set()
        self.with_boots: set[int] = set()
        """The rooms that hold boots."""
        self._campaign = replace(stored, levels={})
        self._surveyor: Surveyor | None = None
        self._rerouted = False

    def __setitem__(self, number: int, document: Document) -> None:
        self.data[number], self._numbers = document, None
        document.listener = self._on_change
        self._note(number)

    def __delitem__(self, number: int) -> None:
        del self.data[number]
        self._numbers = None
        self._note(number)

    @property
    def numbers(self) -> list[int]:
        if self._numbers is None:
            self._numbers = sorted(self.data)
        return self._numbers

    @property
    def unsaved(self) -> list[Document]:
        self._catch_up()
        return [self.data[number] for number in sorted(self._unsaved)]

    @property
    def campaign(self) -> Campaign:
        """The same object for as long as nothing changes."""
        self._catch_up()
        return self._campaign

    @property
    def surveyor(self) -> Surveyor:
        campaign = self.campaign
        if self._surveyor is None:
            self._surveyor = Surveyor(campaign)
        elif self._rerouted:
            self._surveyor.restart(campaign)
        self._rerouted = False
        return self._surveyor

    def advance_survey(self, with_search: bool = True) -> bool:
        return self.surveyor.advance() or (with_search and self.surveyor.search())

    def forget_problems(self) -> None:
        for document in self.data.values():
            document.forget_problems()
        self._surveyor = None

    def set_folder(self, stored: Campaign) -> None:
        """Take all but the levels from the campaign that the folder holds."""
        campaign = replace(stored, levels=self._campaign.levels)
        if campaign != self._campaign:
            self._campaign, self._rerouted = campaign, True

    def _on_change(self, event: RoomChanged) -> None:
        self._note(event.number)
        if event.undo:
            self._record(event.undo)

    def _note(self, number: int) -> None:
        self._changed.add(number)
        self.with_boots.discard(number)
        if number in self.data and find_boots(self.data[number].room):
            self.with_boots.add(number)

    def _catch_up(self) -> None:
        if not self._changed:
            return
        old = self._campaign.levels
        levels = dict(old)
        for number in self._changed:
            self._unsaved.discard(number)
            if document := self.data.get(number):
                levels[number] = level = document.level
                self._unsaved.update([number] * document.unsaved)
                self._rerouted = self._rerouted or not level.routes_as(old.get(number))
            elif levels.pop(number, None):
                self._rerouted = True
        if any(number not in old for number in self._changed):
            levels = {number: levels[number] for number in self.numbers}
        if any(levels.get(number) is not old.get(number) for number in self._changed):
            self._campaign = replace(self._campaign, levels=levels)
        self._changed.clear()
