"""Takes files that are dragged onto a window on X11, by version 5 of the XDND protocol.

pyglet's own code crashes on a source that offers three types or fewer or that drops anything but
files, takes a web link for a path, and never tells the source that the drag has ended.
"""

import os
import platform
import re
from ctypes import POINTER, byref, cast, string_at
from typing import Any
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib

_FILES = "text/uri-list"
_FILE_ADDRESS = re.compile(rb"file:(?://([^/]*)|(?!//))(/.*)", re.IGNORECASE)
_LIST_OF_ATOMS = 4  # XA_ATOM


class DropTarget:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._source, self._offers_files, self._pointer = 0, False, (0, 0)

    def handle(self, event: Any) -> bool:
        """Says whether the event was part of a drag."""
        selection = self._atom("XdndSelection")
        if event.type == xlib.SelectionNotify and event.xselection.selection == selection:
            self._finish(self._paths(event.xselection))
            return True
        if event.type != xlib.ClientMessage:
            return False
        kind, fields = event.xclient.message_type, event.xclient.data.l
        if kind == self._atom("XdndEnter"):
            self._source = fields[0]
            types = self._listed_types() if fields[1] & 1 else fields[2:]
            self._offers_files = self._atom(_FILES) in types
        elif kind == self._atom("XdndPosition"):
            self._source, self._pointer = fields[0], divmod(fields[2] & 0xFFFFFFFF, 0x10000)
            self._tell("XdndStatus", self._offers_files, 0, 0, self._action(self._offers_files))
        elif kind == self._atom("XdndDrop") and self._offers_files:
            display, window = self._window._x_display, self._window._window
            xlib.XConvertSelection(
                display, selection, self._atom(_FILES), selection, window, fields[2]
            )
            xlib.XFlush(display)
        elif kind == self._atom("XdndDrop"):
            self._finish([])
        else:
            return False
        return True

    def _listed_types(self) -> list[int]:
        name = self._atom("XdndTypeList")
        data, count, _ = self._window.get_single_property(self._source, name, _LIST_OF_ATOMS)
        types: list[int] = cast(data, POINTER(xlib.Atom))[:count]
        xlib.XFree(data)
        return types

    def _paths(self, answer: Any) -> list[str]:
        if not answer.property:  # The source has refused, or has gone.
            return []
        read = self._window.get_single_property
        data, count, _ = read(answer.requestor, answer.property, answer.target)
        addresses = string_at(data, count)
        xlib.XFree(data)
        return local_paths(addresses)

    def _finish(self, paths: list[str]) -> None:
        self._tell("XdndFinished", bool(paths), self._action(bool(paths)))
        (x, y), (left, top) = self._pointer, self._window.get_location()
        self._window.dispatch_event("on_file_drop", x - left, self._window.height - y + top, paths)

    def _tell(self, kind: str, *fields: int) -> None:
        event, display = xlib.XEvent(), self._window._x_display
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = self._source, self._atom(kind)
        message.data.l[: 1 + len(fields)] = (self._window._window, *fields)
        xlib.XSendEvent(display, self._source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(display)

    def _action(self, accepted: bool) -> int:
        """Always a copy, since after a move the source would delete the file."""
        return self._atom("XdndActionCopy") if accepted else 0

    def _atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self._window._x_display, name.encode(), False))


def local_paths(addresses: bytes) -> list[str]:
    """The files of this computer in a list of addresses, one a line."""
    hosts = ("", "localhost", platform.node().lower())
    found = map(_FILE_ADDRESS.fullmatch, addresses.rstrip(b"\0").splitlines())
    return [
        os.fsdecode(unquote_to_bytes(address[2]))
        for address in found
        if address and os.fsdecode(address[1] or b"").lower() in hosts
    ]
