"""Writes a page to disk, or serves it to this computer."""

import mimetypes
import os
import threading
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from game.level.campaign.packing import refuse_links
from game.storage.atomic import drafted
from game.storage.backups import back_up
from game.storage.reading import read_if_present
from game.web.site import INDEX, Site
from game.web.zips import zipped

_HOST = "127.0.0.1"
_IN_EVERY_PAGE = b"emscripten.bin"


def laid_out(site: Site, target: Path) -> tuple[Path, dict[str, bytes]]:
    """The folder to write in and its files. The target's suffix chooses the form."""
    suffix = "" if os.path.isdir(target) else target.suffix.lower()
    if suffix in (".html", ".htm"):
        return target.parent, {target.name: site.as_one_file()}
    if suffix == ".zip":
        return target.parent, {target.name: zipped(site.as_files(), zipfile.ZIP_DEFLATED)}
    return target, site.as_files()


def write_site(folder: Path, files: Mapping[str, bytes]) -> Path | None:
    """Write these files, and touch no other. Raises `OSError`.

    Those that are replaced are copied first. Returns the folder of copies, if there are any.
    """
    refuse_links(folder, files)
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:  # All are drafted first, so a full disk leaves the old page whole.
        renames = [stack.enter_context(drafted(folder / n, data)) for n, data in files.items()]
        backup = None if _is_earlier_page(folder, files) else back_up(folder, files)
        for put_in_place in renames:
            put_in_place()
    return backup


def _is_earlier_page(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Whether only a whole exported page is replaced. Copies of those would soon fill a disk."""
    first, *others = files
    return not others and _IN_EVERY_PAGE in (read_if_present(folder / first) or b"")


class Server(ThreadingHTTPServer):
    """Serves `files` from memory, so nothing on disk can be asked for. Raises `OSError`."""

    allow_reuse_address = os.name != "nt"  # There it would let two servers have one port.

    def __init__(self, files: Mapping[str, bytes], port: int = 0) -> None:
        super().__init__((_HOST, port), _Handler)
        self.files = files
        self.address = f"http://{_HOST}:{self.server_port}/"

    def serve_in_background(self) -> None:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/") or INDEX
        # Another site could read the page by pointing a name of its own at this computer.
        is_local = self.headers.get("host", "").partition(":")[0] in (_HOST, "localhost")
        if not is_local or (data := self.server.files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        with suppress(ConnectionError):  # The tab was closed.
            self.send_response(HTTPStatus.OK)
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest."""
