"""A server on this computer, and real Chromium. The benchmarks use them too."""

import os
import shutil
from contextlib import contextmanager

from game.web.publishing import Server
from tests.support.programs import unavailable

_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
)


@contextmanager
def serving(files):
    with Server(files) as server:
        server.serve_in_background()
        try:
            yield server.address
        finally:
            server.shutdown()


def launch_options(*flags):
    names = (os.environ.get("INFAME_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        unavailable("chromium is not installed")
    return {"executable_path": program, "args": [*_QUIET, *flags]}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    options = launch_options()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        yield browser
        browser.close()
