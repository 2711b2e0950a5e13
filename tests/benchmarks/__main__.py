"""`uv run python -m tests.benchmarks [SECTION]...`. docs/performance.md has the method."""

import os
import sys
import tempfile

import click

from tests.benchmarks.machine import apart, hardware
from tests.benchmarks.sections import SECTIONS
from tests.support.compiled import compiled_copy
from tests.support.display import choose_display


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--compiled", is_flag=True, help="Measure with the rules and the bot compiled.")
def main(sections, compiled):
    """Measure the named sections, or all. Exits with 1 if a target is missed."""
    choose_display()
    if "ARCADE_HEADLESS" in os.environ:
        raise click.ClickException("The benchmarks need real windows. Install Xvfb.")
    # An installed program starts from bytecode, and so does arcade.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if compiled:
        sys.path.insert(0, str(compiled_copy()))  # Each section's process imports the game afresh.
    click.echo(hardware())
    verdicts = []
    for name in sections or SECTIONS:
        click.echo(f"\n{name}")
        with tempfile.TemporaryDirectory() as home:
            os.environ["INFAME_HOME"] = home
            for figure in apart(SECTIONS[name], 1):
                click.echo(figure)
                verdicts.append(figure.met)
    click.echo(f"\n{verdicts.count(True)} met, {verdicts.count(False)} missed")
    raise SystemExit(False in verdicts)


if __name__ == "__main__":
    main()
