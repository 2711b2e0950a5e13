import signal
import sys
from pathlib import Path

import click

from game.cli.shared import PATH, needing_a_window
from game.core.words import tr
from game.storage.preferences.languages import languages, use_language
from game.storage.reasons import reason
from game.trivia.console import Console
from game.trivia.files import TriviaError
from game.trivia.questions import QuestionLevels
from game.trivia.setup import Setup
from game.trivia.terminal import play_in_terminal


@click.command()
@click.option("--terminal", is_flag=True, help="Play here, with no window.")
@click.option("--questions", type=PATH, metavar="F", help="Six lines a question.")
@click.option("--scores", type=PATH, metavar="F", help='One "Nickname score" a line.')
@click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    help="The language.  [default: as in the settings]",
)
@click.option("--seed", type=int, metavar="S", help="Decides the questions.  [default: random]")
def trivia(
    terminal: bool, questions: Path | None, scores: Path | None, lang: str | None, seed: int | None
) -> None:
    """Climb a ladder of quiz questions.

    The files default to domande.txt and punti.txt if domande.txt is in the current folder, and
    otherwise to the bundled questions and a score file in your data folder.
    """
    if lang:
        use_language(lang)
    setup = Setup(questions, scores, seed)
    try:
        levels = setup.load()
    except TriviaError as error:
        raise click.ClickException(str(error)) from error
    if terminal:
        _play_here(setup, levels)
    else:
        _play_in_window(setup)


def _play_here(setup: Setup, questions: QuestionLevels) -> None:
    console = Console(sys.stdin, sys.stdout)
    session = play_in_terminal(setup, questions, console)
    if session and session.error_text:
        raise click.ClickException(session.error_text)
    # A reader that closes the pipe early, as `head` does, is no error.
    if console.failure and not isinstance(console.failure, BrokenPipeError):
        cause = tr(
            "The game stopped because its output cannot be written ({reason}).",
            reason=reason(console.failure),
        )
        raise click.ClickException(cause)


def _play_in_window(setup: Setup) -> None:
    with needing_a_window(otherwise=tr("Or play here, with --terminal.")):
        from game.ui.platform.desktop.host import open_game_window
        from game.ui.trivia.lobby import LobbyScreen

        window = open_game_window()
        lobby = LobbyScreen(window.close, setup, standalone=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So `kill` saves the points too.
        window.run(lobby)
    if any(session.error_text for session in lobby.sessions):  # The errors are already printed.
        raise SystemExit(1)
