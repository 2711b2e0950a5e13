"""The commands that show one of the bot's runs, or ask it for variations of the room."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.ui.dialogs.suggestions import Variations
from editor.ui.player_words import PLAYER_WORDS
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import Command, Commands
from game.core.words import mark, tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof
from game.dungeon.analysis.suggestions.searcher import Request, Suggestion
from game.dungeon.analysis.trials import record_trial
from game.dungeon.bot.players import PLAYERS, Skill
from game.dungeon.replay.replay import Replay


def suggestion_commands(
    session: EditSession, analysis: PlayAnalysis, show: Callable[[Dialog], object]
) -> Commands:
    def ask(harder: bool) -> None:
        if not (course := _playable_course(session, analysis)):
            raise EditorError(tr("The bot cannot play this room yet. Mend its problems first."))
        kept = session.selection.cells if session.selection else ()
        request = Request(course, harder, 0, kept, analysis.bot_result(course.number).rating)
        theme = session.workspace.campaign.manifest.theme_of(course.number)
        show(Variations(request, theme, partial(apply, course), analysis.rooms.learn))

    def apply(course: Course, chosen: Suggestion) -> None:
        analysis.rooms.learn(course._replace(room=chosen.room), chosen.rating)
        session.workspace.current.commit(chosen.room, mark("the suggestion"))
        session.say(tr("Applied: {change}", change=chosen.idea.summary))

    return {
        "easier": Command(mark("Suggest easier variations"), partial(ask, False), "Shift+E"),
        "harder": Command(mark("Suggest harder variations"), partial(ask, True), "Shift+D"),
    }


def replay_commands(
    session: EditSession, analysis: PlayAnalysis, watch: Callable[[Replay], object]
) -> Commands:
    watched: Counter[object] = Counter()

    def turn(subject: object) -> int:
        """How often it has been watched, so that each press shows the next run."""
        watched[subject] += 1
        return watched[subject] - 1

    def show(replay: Replay, caption: str | None = None) -> None:
        ours = session.workspace.campaign.manifest
        names = {replay.number: caption} if caption else ours.names
        watch(replay.in_campaign(replace(ours, names=names)))

    def room_proof() -> Proof | None:
        return analysis.bot_result(session.workspace.number).proof

    def watch_proof(proof: Proof | None, waiting: str) -> None:
        if not (runs := _runs_of(proof)):
            why = proof.reason if proof else waiting
            raise EditorError(f"{tr('There is no run to watch.')} {why}")
        show(runs[turn((runs[0].number, waiting)) % len(runs)])

    def watch_player(skill: Skill) -> None:
        if not (course := _playable_course(session, analysis)):
            raise EditorError(tr("There is no run to watch, as this room has no way through."))
        number = turn((course, skill))
        caption = tr(PLAYER_WORDS[skill.name].run, number=number + 1)
        show(record_trial(course, skill, number), caption)

    def skip() -> Replay | None:
        return proof.skip if (proof := room_proof()) else None

    def watch_skip() -> None:
        if not (replay := skip()):
            raise EditorError(tr("The bot has found no way to skip a puzzle in this room."))
        show(replay, tr("Skipping the puzzle"))

    command = partial(Command, enabled=partial(_playable_course, session, analysis))
    players = {
        name: command(PLAYER_WORDS[name].watch, partial(watch_player, skill), f"Ctrl+{key}")
        for key, (name, skill) in enumerate(PLAYERS.items(), 1)
    }
    return players | {
        "skip": Command(mark("Watch the puzzle being skipped"), watch_skip, "Ctrl+4", enabled=skip),
        "watch": Command(
            mark("Watch the proof, or the best attempt"),
            lambda: watch_proof(room_proof(), tr("The bot is still playing this room.")),
            "F8 or Ctrl+B",
            enabled=lambda: _runs_of(room_proof()),
        ),
        "watch_campaign": Command(
            mark("Watch the campaign's run"),
            lambda: watch_proof(
                analysis.campaign.proof, tr("The bot has not yet played the campaign.")
            ),
            "Ctrl+Shift+B",
            enabled=lambda: _runs_of(analysis.campaign.proof),
        ),
    }


def _playable_course(session: EditSession, analysis: PlayAnalysis) -> Course | None:
    course = analysis.course(session.workspace.number)
    return course if course and course.crossings else None


def _runs_of(proof: Proof | None) -> list[Replay]:
    return [*proof.replays, *filter(None, [proof.attempt])] if proof else []
