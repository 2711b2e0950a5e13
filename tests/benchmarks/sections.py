"""Every benchmark by name. Each takes an effort, and returns its figures."""

from tests.benchmarks.bot import bot, puzzles
from tests.benchmarks.campaigns import campaigns
from tests.benchmarks.checking import check
from tests.benchmarks.editing import editor
from tests.benchmarks.entering import entering, opening, throwing
from tests.benchmarks.frames import frames
from tests.benchmarks.large import large
from tests.benchmarks.launch import launch
from tests.benchmarks.memory import memory
from tests.benchmarks.release import ratings, suggestions
from tests.benchmarks.sent_runs import runs
from tests.benchmarks.ticks import crowd, mixed, scaling
from tests.benchmarks.web import web

SECTIONS = {
    section.__name__: section
    for section in (
        crowd,
        scaling,
        mixed,
        entering,
        opening,
        throwing,
        frames,
        editor,
        launch,
        check,
        large,
        memory,
        runs,
        bot,
        ratings,
        suggestions,
        puzzles,
        campaigns,
        web,
    )
}
