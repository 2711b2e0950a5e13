import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import click

from game.cli.sending import packed, warn_of_errors
from game.cli.shared import PATH, refuse_to_replace, warn, writing
from game.core.words import tr
from game.storage.reasons import reason
from game.web.downloads import ExportError, Progress
from game.web.publishing import Server, laid_out, write_site
from game.web.site import Site, make_site

_USUAL_PORT = 8460  # A browser keeps progress by port, so it should be the same each time.


@click.command()
@click.argument("source", type=PATH, required=False)
@click.option("-o", "--output", type=PATH, metavar="TARGET", help="Where to write the page.")
@click.option("--force", is_flag=True, help="Replace the page's files if they are already there.")
@click.option("--serve", is_flag=True, help="Serve the page to this computer, until Ctrl+C.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to serve on. 0 takes any that is free.  [default: 8460]",
)
def web(
    source: Path | None, output: Path | None, force: bool, serve: bool, port: int | None
) -> None:
    """Make a web page that plays a campaign.

    SOURCE is a folder or a pack. With none, the page has the bundled campaign and the other games.

    A TARGET that ends in .html is one file that opens from disk, one in .zip is ready for itch.io,
    and any other is a folder for a static host.
    """
    if not (output or serve) or (port is not None and not serve):
        raise click.UsageError(tr("Give -o TARGET to write the page, or --serve to try it."))
    if output and not force and not os.path.isdir(output):
        refuse_to_replace(output)
    title, pack = None, None
    if source:
        campaign, pack = packed(source, partial(warn, source))
        title = campaign.manifest.title
        warn_of_errors(source, campaign)
    try:
        with _progress_bars() as progress:
            site = make_site(title, pack, progress)
    except ExportError as error:
        raise click.ClickException(str(error)) from error
    if output:
        _write(site, output, force)
    if serve:
        _serve(site, port)


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    with ExitStack() as stack:
        bars = {}

        def show(task: str, done: float) -> None:
            if task not in bars:
                stack.close()
                bar = click.progressbar(length=100, label=task, show_eta=False, file=sys.stderr)
                bars[task] = stack.enter_context(bar)
            bars[task].update(round(100 * done) - bars[task].pos)

        yield show


def _write(site: Site, target: Path, force: bool) -> None:
    folder, files = laid_out(site, target)
    if not force:
        for name in reversed(files):
            refuse_to_replace(folder / name)
    with writing(target, tr("Choose a folder that you can write to.")):
        backup = write_site(folder, files)
    size = sum(map(len, files.values())) / 1e6
    click.echo(tr("Wrote {path}: {size:.1f} MB.", path=target, size=size))
    if backup:
        click.echo(tr("What was replaced is kept in {folder}.", folder=backup))


def _serve(site: Site, port: int | None) -> None:
    try:
        server = Server(site.as_files(), _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _serve(site, 0)
        message = tr(
            "Port {port} cannot be used ({reason}). Choose another with --port.",
            port=str(port or _USUAL_PORT),
            reason=reason(error),
        )
        raise click.ClickException(message) from error
    with server, suppress(KeyboardInterrupt):
        click.echo(tr("Open {address} in a browser. Ctrl+C stops.", address=server.address))
        server.serve_forever()
