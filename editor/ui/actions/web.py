"""Sharing a campaign as a web page or a link, and trying it in the browser."""

import os
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from editor.files.folders import pack_path, packed
from editor.model.errors import EditorError, writing
from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Form, Question, list_files
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.making_page import MakingPage
from game.core.words import tr
from game.storage.text import UnreadableError
from game.web.links import format_fragment, player_address
from game.web.publishing import Server, laid_out, write_site
from game.web.site import Site


class WebSharing(Actions):
    _server: Server | None = None

    def ask_where(self) -> None:
        path = pack_path(self._workspace, ".html")
        heading = tr("The page: a .html file, a .zip for itch.io, or a folder")

        def accept(target: Path) -> None:
            self._make(partial(self._write_page, target))

        self._show(Browser(heading, tr("Write"), path.parent, accept, (".html", ".zip"), path.name))

    def ask_for_player(self) -> None:
        text = tr(
            "Any web page that Infame has made can play your link, whatever its own campaign. "
            "Put one online once, and give its address here."
        )
        fields = {tr("The page's address"): self._window.settings.player}
        self._show(Form(tr("A link"), text, fields, self._copy_link))

    def preview(self) -> None:
        self._make(self._serve)

    def _make(self, then: Callable[[Site], object]) -> None:
        pack, warnings = packed(self._workspace)
        for warning in warnings[:1]:
            self._say(warning)
        self._show(MakingPage(self._workspace.stored.manifest.title, pack, then))

    def _write_page(self, target: Path, site: Site, force: bool = False) -> None:
        folder, files = laid_out(site, target)
        there = [name for name in reversed(files) if os.path.lexists(folder / name)]
        if there and not force:
            text = tr("{folder} already holds {files}.", folder=folder, files=list_files(there))
            replace = (tr("Replace"), partial(self._write_page, target, site, True))
            rename = (tr("Choose another name"), self.ask_where)
            answers = (rename, replace, (tr("Cancel"), None))
            self._show(Question(tr("Replace the file?"), text, *answers))
            return
        with writing(target):
            backup = write_site(folder, files)
        if len(files) > 1:
            use = tr("Put this folder on a static host, such as GitHub Pages.")
        elif target.suffix.lower() == ".zip":
            use = tr("Upload it to itch.io as a project of the kind HTML.")
        else:
            use = tr("Your friend opens it in a browser, and needs nothing else.")
        kept = [tr("What was replaced is kept in {folder}.", folder=backup)] if backup else []
        text = "\n\n".join([tr("Wrote {path}", path=target), use, *kept])
        self._show(Question(tr("Ready to send"), text))

    def _copy_link(self, typed: str) -> None:
        try:
            player = player_address(typed)
            link = f"{player}#{format_fragment(packed(self._workspace)[0])}"
        except (ValueError, UnreadableError) as error:
            raise EditorError(str(error)) from error
        self._window.change_settings(player=player)
        self._window.host.set_clipboard_text(link)
        text = tr(
            "The link is on the clipboard. It has {length:,} characters, and a chat that cuts it "
            "short will spoil it.",
            length=len(link),
        )
        self._show(Question(tr("Ready to send"), text))

    def _serve(self, site: Site) -> None:
        if not self._server:
            self._server = Server({})
            self._server.serve_in_background()
        self._server.files, address = site.as_files(), self._server.address
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        text = tr(
            "Your browser should now open {address}\n\n"
            "It works on this computer only, until you close the editor.",
            address=address,
        )
        copy = (tr("Copy the address"), partial(self._window.host.set_clipboard_text, address))
        self._show(Question(tr("Preview in the browser"), text, copy, (tr("OK"), None)))
