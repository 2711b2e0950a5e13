"""The medals that are won during a run through a campaign."""

from game.content.tiles import Pickup
from game.dungeon.analysis.challenges.attempt import HarmTaken, Score, judge
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.rules.events import Departed, Event
from game.dungeon.rules.world import World


class RunMedals:
    """A room counts if it was played as it is alone: at a first visit, and from the same door."""

    def __init__(self, book: MedalBook, world: World) -> None:
        self._book, self._world = book, world
        self._harm = HarmTaken()
        self._begin()

    def watch(self, happened: list[Event], eased: bool) -> None:
        """Call it after every step of the world."""
        door = next((event.exit for event in happened if isinstance(event, Departed)), None)
        if door is None and self._world.room_state is not self._state:
            self._begin()  # The room was begun again.
        self._harm = self._harm.after(happened)
        if door is None:
            return
        if self._is_as_played_alone():
            number = self._entered.number
            result = judge(self._book.challenges[number], self._state, door, self._harm)
            if isinstance(result, Score):
                self._book.note_try(number, self._world.difficulty, result, None, eased)
        self._begin()

    def _begin(self) -> None:
        self._state, self._entered = self._world.room_state, self._world.checkpoint
        self._harm = HarmTaken()

    def _is_as_played_alone(self) -> bool:
        entered = self._entered
        visit = entered.visits[entered.number]
        if visit.opened or visit.generated or entered.number not in self._book.rooms:
            return False
        alone, has_boots = self._book.challenges[entered.number], entered.inventory[Pickup.BOOTS]
        return (alone.start_cell, alone.boots) == (entered.start_cell, bool(has_boots))
