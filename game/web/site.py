"""Puts a page together, as several files or as one."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple

from game.storage.paths import bundled
from game.storage.reading import read_file
from game.storage.text import one_plain_line, read_text
from game.web.downloads import Progress
from game.web.page_words import page_words
from game.web.runtime import runtime_files

INDEX = "index.html"
_PAGE = Path(__file__).with_name("page")
_IMPORT = re.compile(r'(?<=from ")\./(?=[\w-]+\.js")')


class Site(NamedTuple):
    title: str
    parts: Mapping[str, bytes]
    """What the page fetches, by name."""

    def as_files(self) -> dict[str, bytes]:
        """The index comes last, so it is never written before what it needs."""
        # With its digest in the address, a part is never taken from an older copy in a cache.
        addresses = {
            name: f"{name}?{hashlib.sha256(data).hexdigest()[:12]}"
            for name, data in self.parts.items()
        }
        return {**self.parts, INDEX: self._index(addresses)}

    def as_one_file(self) -> bytes:
        return self._index({name: _data_address(data) for name, data in self.parts.items()})

    def _index(self, addresses: Mapping[str, str]) -> bytes:
        parts = {
            name: {"address": addresses[name], "size": len(data)}
            for name, data in sorted(self.parts.items())
        }
        words = page_words()
        page = Template(read_text(_PAGE / INDEX)).substitute(
            title=html.escape(one_plain_line(self.title)),
            too_old=html.escape(words["en"]["tooOld"]),
            styles="\n".join(map(read_text, sorted(_PAGE.glob("[!.]*.css")))),
            modules=_in_script({"imports": _modules()}),
            settings=_in_script({"parts": parts, "words": words}),
        )
        return page.encode()


def make_site(title: str | None, pack: bytes | None, progress: Progress) -> Site:
    """With no pack it plays the bundled campaign and the other games. Raises `ExportError`."""
    folder = bundled("assets") / "sounds"
    sounds = [*sorted(folder.glob("[!.]*.mp3")), folder / "loops.json"]
    parts = runtime_files(progress) | {f"sounds/{path.name}": read_file(path) for path in sounds}
    return Site(title or "Infame", parts | ({"campaign.infame": pack} if pack else {}))


def _modules() -> dict[str, str]:
    """An import map that holds the scripts themselves. From disk a page can import no file."""
    modules = {}
    for path in sorted(_PAGE.glob("[!.]*.js")):
        script = f"{_IMPORT.sub('', read_text(path))}\n//# sourceURL={path.name}"
        modules[path.name] = _data_address(script.encode(), "text/javascript;charset=utf-8")
    return modules


def _data_address(data: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _in_script(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")
