"""Chooses among the proposed changes by playing them."""

from collections.abc import Iterator

from game.core.words import mark, tr
from game.dungeon.analysis.suggestions.aiming import NEAR, Aimer
from game.dungeon.analysis.suggestions.searcher import WANTED, Progress, Request, RunJobs
from game.dungeon.analysis.suggestions.stepping import Stepper


def suggest(request: Request, run_jobs: RunJobs) -> Iterator[Progress]:
    """Reports after each batch of runs. The last report is the result, however the jobs are run."""
    return (Stepper if request.target is None else Aimer)(request, run_jobs).run()


def note_on(request: Request, result: Progress) -> str | None:
    """What to say of a finished search, if it has less than was asked for."""
    if (target := request.target) is None or not result.before:
        return shortfall(len(result.found), request.harder)
    if abs(result.before.difficulty - target) <= NEAR:
        return tr("The room is already near {target:g}.", target=target)
    if not result.found:
        return tr("No variation came nearer to {target:g} than the room is.", target=target)
    if abs((nearest := result.found[0].rating.difficulty) - target) > NEAR:
        note = mark("No variation came near {target:g}. The nearest is {nearest:.1f}.")
        return tr(note, target=target, nearest=nearest)
    return None


def shortfall(found: int, harder: bool) -> str | None:
    """What to say if there are fewer variations than were wanted."""
    notes = (
        (mark("No variation was clearly easier."), mark("No variation was clearly harder.")),
        (
            mark("Only one variation was clearly easier."),
            mark("Only one variation was clearly harder."),
        ),
        (
            mark("Only two variations were clearly easier."),
            mark("Only two variations were clearly harder."),
        ),
    )
    return tr(notes[found][harder]) if found < WANTED else None
