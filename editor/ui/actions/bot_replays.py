"""The commands that show one of the bot's runs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.ui.player_words import PLAYER_WORDS
from editor.ui.widgets.toolkit import Command, Commands
from game.core.words import mark, tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof
from game.dungeon.analysis.trials import record_trial
from game.dungeon.bot.players import PLAYERS, Skill
from game.dungeon.replay.replay import Replay


def bot_replay_commands(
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
        watch(replace(replay, manifest=replace(replay.manifest, names=names, themes=ours.themes)))

    def room_proof() -> Proof | None:
        return analysis.bot_result(session.workspace.number).proof

    def runs_of(proof: Proof | None) -> list[Replay]:
        return [*proof.replays, *filter(None, [proof.attempt])] if proof else []

    def watch_proof(find: Callable[[], Proof | None], waiting: str) -> None:
        proof = find()
        if not (proof and (runs := runs_of(proof))):
            why = proof.reason if proof else tr(waiting)
            raise EditorError(f"{tr('There is no run to watch.')} {why}")
        show(runs[turn((runs[0].number, waiting)) % len(runs)])

    def playable_course() -> Course | None:
        course = analysis.course(session.workspace.number)
        return course if course and course.crossings else None

    def watch_player(skill: Skill) -> None:
        if not (course := playable_course()):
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

    def campaign_proof() -> Proof | None:
        return analysis.campaign.proof

    players = {
        name: Command(
            PLAYER_WORDS[name].watch,
            partial(watch_player, skill),
            f"Ctrl+{key}",
            enabled=playable_course,
        )
        for key, (name, skill) in enumerate(PLAYERS.items(), 1)
    }
    return players | {
        "skip": Command(mark("Watch the puzzle being skipped"), watch_skip, "Ctrl+4", enabled=skip),
        "watch": Command(
            mark("Watch the proof, or the best attempt"),
            partial(watch_proof, room_proof, mark("The bot is still playing this room.")),
            "F8 or Ctrl+B",
            enabled=lambda: runs_of(room_proof()),
        ),
        "watch_campaign": Command(
            mark("Watch the campaign's run"),
            partial(watch_proof, campaign_proof, mark("The bot has not yet played the campaign.")),
            "Ctrl+Shift+B",
            enabled=lambda: runs_of(campaign_proof()),
        ),
    }
