"""Real Chromium, and pages that are exported and served as `infame web` does it."""

from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from game.dungeon.sharing import make_pack
from game.level.campaign.loading import load_campaign
from game.web.downloads import ExportError
from game.web.site import Site, make_site
from tests.support.programs import unavailable
from tests.web.browsers import chromium, launch_options, serving
from tests.web.pages import PATIENCE_MS, started

_OWN_HOSTS = (None, "127.0.0.1", "localhost")


class Served(NamedTuple):
    url: str
    site: Site


@pytest.fixture(scope="session")
def site():
    """The page with no campaign given. The runtime is kept in the user's cache, as in use."""
    try:
        made = make_site(None, None, lambda *_: None)
    except ExportError as error:
        unavailable(str(error))
    with serving(made.as_files()) as url:
        yield Served(url, made)


@pytest.fixture
def serve():
    """Serves files from memory, and returns their address."""
    with ExitStack() as stack:
        yield lambda files: stack.enter_context(serving(files))


@pytest.fixture
def export(site):
    """The `Site` of the campaign in a folder."""

    def export(folder):
        campaign = load_campaign(folder)
        pack = make_pack(folder, campaign, pytest.fail)
        title = campaign.manifest.title or "Infame"
        return Site(title, {**site.site.parts, "campaign.infame": pack})

    return export


@pytest.fixture
def publish(export, serve):
    """Exports and serves the campaign in a folder, and returns its address."""
    return lambda folder: serve(export(folder).as_files())


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def profile(browser):
    """Makes a browser profile, which fails the test on an uncaught error or a foreign request."""
    contexts, faults = [], []

    def note_if_foreign(request):
        if urlsplit(request.url).hostname not in _OWN_HOSTS:
            faults.append(request.url)

    def profile(folder=None, **options):
        """Only with a `folder` is it as users have it, where another site's frame has storage."""
        options = {"locale": "en-GB", **options}
        if folder:
            # Playwright turns off the feature that partitions storage, and this undoes its list.
            launch = browser.browser_type.launch_persistent_context
            context = launch(folder, **launch_options("--disable-features=None"), **options)
        else:
            context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_if_foreign)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        return context

    profile.faults = faults
    yield profile
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(profile):
    """Opens an address in a new profile, and returns the page once the game has started."""

    def visit(url, **options):
        page = profile(**options).new_page()
        page.goto(url)
        return started(page)

    return visit
