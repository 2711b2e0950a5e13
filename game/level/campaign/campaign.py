"""A campaign's levels and settings, as an immutable value."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.content.content import Content
from game.core.cells import Cell
from game.level.campaign.exits import Exits
from game.level.campaign.graph import CampaignGraph
from game.level.campaign.mending import mend
from game.level.formats.campaign_id import Source
from game.level.formats.level_file import Level
from game.level.manifest import Manifest
from game.level.problems import Problem
from game.level.reachability import Arrival
from game.level.tokens import LAST_LEVEL


@dataclass(frozen=True)
class Campaign:
    levels: Mapping[int, Level] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=Manifest)
    duplicates: tuple[Level, ...] = ()
    """Files that are not played because another has the same number."""
    notes: tuple[Problem, ...] = ()
    """Problems met while reading the folder."""
    source: Source = field(default_factory=Source)

    @property
    def content(self) -> Content:
        return self.manifest.content

    def explore(self) -> Iterator[Arrival]:
        """Work out `graph` one arrival at a time. It is kept if the work is finished."""
        graph = CampaignGraph(Exits(self.levels, {0, *self.levels, self.manifest.final or 0}))
        yield from graph.explore()
        vars(self)["graph"] = graph

    @cached_property
    def graph(self) -> CampaignGraph:
        """It goes on past the final room, as play does after a win."""
        list(self.explore())
        return self.graph

    @cached_property
    def before_winning(self) -> CampaignGraph:
        """It stops at the win, and has every generated room on the way to a file."""
        last = LAST_LEVEL if self.final is None else max(self.final, *self.levels, 0)
        graph = CampaignGraph(Exits(self.levels, range(last + 1), self.final))
        list(graph.explore())
        return graph

    @cached_property
    def mended(self) -> "Campaign":
        """As it will be once its invalid rooms are mended. That is how a designer sees it."""
        levels = mend(self.levels)
        return replace(self, levels={**self.levels, **levels}) if levels else self

    @property
    def reached(self) -> Set[int]:
        return self.graph.passages.keys()

    @property
    def final(self) -> int | None:
        """The room that wins the campaign. None if there are no files at all."""
        return self.graph.highest_file if self.manifest.final is None else self.manifest.final

    def drawn_exits(self, level: Level) -> list[tuple[int, Cell]]:
        """Its first exit to each level, walled off or not. A win needs no file to lead to."""
        is_final = level.number == self.final
        return [(to, door) for to, door in level.first_exits if to in self.levels or not is_final]

    def with_level(self, level: Level) -> "Campaign":
        return replace(self, levels=dict(sorted({**self.levels, level.number: level}.items())))

    def with_boots_noted(self) -> "Campaign":
        """With `has_boots` right in its content and in every room's."""
        content = self.content.with_boots(any(each.holds_boots for each in self.levels.values()))
        if content is self.content:
            return self
        levels = {
            number: replace(level, room=replace(level.room, content=content))
            for number, level in self.levels.items()
        }
        return replace(self, levels=levels, manifest=replace(self.manifest, content=content))

    def name_of(self, number: int) -> str | None:
        return self.manifest.names.get(number)
