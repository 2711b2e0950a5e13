"""The wait while a web page is made, which the first time includes a download."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from threading import Thread

from editor.ui.dialogs.basic import Question, paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, Widgets
from game.core import colours
from game.core.words import tr
from game.web.downloads import ExportError
from game.web.site import Site, make_site


class MakingPage(Dialog):
    waits = True

    def __init__(self, title: str | None, pack: bytes, then: Callable[[Site], object]) -> None:
        self._then, self._is_closed = then, False
        self._progress = tr("Preparing the page"), 0.0
        self._site = Future[Site]()
        # An executor's thread would keep the editor from exiting until the download ended.
        Thread(target=self._make, args=(title, pack), daemon=True).start()

    def poll(self) -> None:
        if self._site.done():
            try:
                self.close(partial(self._then, self._site.result()))
            except ExportError as error:
                self.open(Question(tr("The page was not made"), str(error)))

    def paint(self, ui: Widgets) -> None:
        task, done = self._progress
        body = paint_frame(ui, tr("A web page"), 420, 44, [(tr("Cancel"), self.close)], -1)
        words, bar = body.cut_top(30)
        ui.label(task, words, BODY, colours.TEXT)
        ui.canvas.box(bar, colours.NIGHT)
        ui.canvas.box(bar._replace(width=bar.width * done), colours.GOLD)

    def submit(self) -> None:
        """A second press of Enter must not cancel it."""

    def on_close(self) -> None:
        self._is_closed = True

    def _make(self, title: str | None, pack: bytes) -> None:
        try:
            self._site.set_result(make_site(title, pack, self._note_progress))
        except Exception as error:
            self._site.set_exception(error)

    def _note_progress(self, task: str, done: float) -> None:
        if self._is_closed:
            raise CancelledError
        self._progress = task, done
