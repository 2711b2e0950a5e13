"""Fetches Pyodide and msgspec from their makers' packages, once, and checks them by hash."""

import base64
import hashlib
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import Request, urlopen

import platformdirs

from game.core.words import tr
from game.storage.atomic import write_atomically
from game.storage.reading import MEBIBYTE, read_file
from game.storage.text import UnreadableError, read_text

Progress = Callable[[str, float], object]
"""Is told, again and again, what is being done and how much of it is, from 0 to 1."""

_PATIENCE_SECONDS = 30


class ExportError(Exception):
    """The page cannot be made. The message has the cause and the remedy."""


class Download(NamedTuple):
    package: str
    file: str
    size: int
    sha256: str


PYODIDE = Download(
    "pyodide",
    "pyodide-314.0.8.tgz",
    6_487_361,
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
MSGSPEC = Download(
    "msgspec",
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    141_266,
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
)


def cache_folder() -> Path:
    chosen = os.environ.get("INFAME_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("infame", appauthor=False)


def fetched(download: Download, progress: Progress) -> bytes:
    """From the cache, or else from the network. Raises `ExportError`, or `OSError` on writing."""
    path = cache_folder() / download.file
    with suppress(OSError):
        if _is_genuine(data := read_file(path), download):
            return data
    remedy = tr(
        "Connect to the internet and try again, or copy that file into {folder} from a computer "
        "that has made a web page.",
        folder=path.parent,
    )
    try:
        data = _download(download, progress)
    except (OSError, HTTPException, ValueError) as error:
        cause = tr(
            "A web page needs {name}, which could not be downloaded ({reason}).",
            name=download.file,
            reason=getattr(error, "reason", error),
        )
        raise ExportError(f"{cause} {remedy}") from error
    if not _is_genuine(data, download):
        cause = tr("{name} arrived cut short or altered, so it was not used.", name=download.file)
        raise ExportError(f"{cause} {remedy}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
    return data


def _is_genuine(data: bytes, download: Download) -> bool:
    return hashlib.sha256(data).hexdigest() == download.sha256


def _download(download: Download, progress: Progress) -> bytes:
    task, data = tr("Downloading {name}", name=download.package), bytearray()
    progress(task, 0)
    with _get(_address(download)) as response:
        while len(data) <= download.size and (piece := response.read(1 << 16)):
            data += piece
            progress(task, min(1, len(data) / download.size))
    return bytes(data)


def _address(download: Download) -> str:
    if not download.file.endswith(".whl"):
        variables = ("npm_config_registry", "NPM_CONFIG_REGISTRY")
        registry = _configured(variables, Path.home() / ".npmrc", "registry")
        return f"{registry or 'https://registry.npmjs.org'}/{download.package}/-/{download.file}"
    pip = platformdirs.user_config_path("pip", appauthor=False, roaming=True)
    settings = pip / ("pip.ini" if sys.platform == "win32" else "pip.conf")
    index = _configured(("UV_DEFAULT_INDEX", "PIP_INDEX_URL"), settings, "index-url")
    listing = f"{index or 'https://pypi.org/simple'}/{download.package}/"
    with _get(listing) as response:
        links = response.read(16 * MEBIBYTE).decode(errors="replace")
    link = re.search(rf"""href=["']([^"']*{re.escape(download.file)})""", links)
    return urljoin(listing, link[1] if link else download.file)


def _configured(variables: tuple[str, ...], settings: Path, key: str) -> str:
    """The registry that the user has chosen for npm, pip or uv, if any."""
    values = [os.environ.get(name, "") for name in variables]
    with suppress(UnreadableError):
        values += re.findall(rf"^{key}\s*=\s*(\S+)", read_text(settings), re.MULTILINE)
    return next(filter(None, values), "").rstrip("/")


def _get(address: str) -> HTTPResponse:
    """urllib would take a mirror's `user:password@` for part of the host, and quote it."""
    parts = urlsplit(address)
    login, _, host = parts.netloc.rpartition("@")
    request = Request(parts._replace(netloc=host).geturl())
    if login:
        secret = base64.b64encode(unquote(login).encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {secret}")  # Not translated
    response: HTTPResponse = urlopen(request, timeout=_PATIENCE_SECONDS)
    return response
