"""The game in the page. host.js starts it."""

from pathlib import Path
from typing import Any

from game.ui.platform.browser.host import BrowserHost
from game.ui.shell.web_title import PageActions, WebTitleScreen


class Game:
    def __init__(self, surface: Any, page: Any) -> None:
        """`surface` comes from host.js, and `page` from loader.js."""
        self.host = BrowserHost(surface)
        self._actions = PageActions(page.saveProgress, page.loadProgress, page.showLicences)

    def open(self, pack: str | None) -> None:
        """Show a campaign's title. With no pack it is the bundled one, with the other games."""
        self.host.window.run(WebTitleScreen(Path(pack) if pack else None, self._actions))
