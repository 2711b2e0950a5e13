"""The file manager's side of a drag on X11, by the XDND protocol."""

from contextlib import contextmanager
from ctypes import POINTER, byref, c_ubyte, cast

from pyglet.libs.x11 import xlib

from tests.support.desktop import eventually

FILES = "text/uri-list"
_VERSION, _LIST_OF_ATOMS = 5, 4


@contextmanager
def dragging_to(app):
    display = xlib.XOpenDisplay(app.environment["DISPLAY"].encode())
    try:
        yield DragSource(display, int(app.window))
    finally:
        xlib.XCloseDisplay(display)


class DragSource:
    def __init__(self, display, target):
        self._display, self._target = display, target
        root = xlib.XDefaultRootWindow(display)
        self._window = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSetSelectionOwner(display, self._atom("XdndSelection"), self._window, 0)

    def hover(self, *types):
        """Says whether the window would take a drop."""
        atoms = [self._atom(name) for name in types]
        listed = (xlib.Atom * len(atoms))(*atoms)
        self._store(self._window, self._atom("XdndTypeList"), _LIST_OF_ATOMS, 32, listed)
        self._send("XdndEnter", _VERSION << 24 | (len(atoms) > 3), *atoms[:3])
        self._send("XdndPosition", 0, 400 << 16 | 300, 0, self._atom("XdndActionMove"))
        return self._answer("XdndStatus", action_field=4)

    def leave(self):
        self._send("XdndLeave")

    def drop(self, content):
        """Says whether the window took it. With None, the source refuses to hand anything over."""
        self._content = content
        self._send("XdndDrop")
        return self._answer("XdndFinished", action_field=2)

    def _answer(self, kind, action_field):
        message = eventually(self._next_message, kind)
        assert (message.message_type, message.window) == (self._atom(kind), self._window)
        assert message.data.l[0] == self._target
        accepted = bool(message.data.l[1] & 1)
        assert message.data.l[action_field] == accepted * self._atom("XdndActionCopy")
        return accepted

    def _next_message(self):
        while xlib.XPending(self._display):
            xlib.XNextEvent(self._display, event := xlib.XEvent())
            if event.type == xlib.ClientMessage:
                return event.xclient
            if event.type == xlib.SelectionRequest:
                self._hand_over(event.xselectionrequest)

    def _hand_over(self, request):
        event = xlib.XEvent()
        event.type, reply = xlib.SelectionNotify, event.xselection
        for name in ("requestor", "selection", "target", "time"):
            setattr(reply, name, getattr(request, name))
        if self._content is not None:
            reply.property = request.property
            content = (c_ubyte * len(self._content))(*self._content)
            self._store(request.requestor, request.property, request.target, 8, content)
        xlib.XSendEvent(self._display, request.requestor, False, 0, byref(event))

    def _store(self, window, name, kind, bits, items):
        data = cast(items, POINTER(c_ubyte))
        mode = xlib.PropModeReplace
        xlib.XChangeProperty(self._display, window, name, kind, bits, mode, data, len(items))

    def _send(self, kind, *fields):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = self._target, self._atom(kind)
        message.data.l[: 1 + len(fields)] = (self._window, *fields)
        xlib.XSendEvent(self._display, self._target, False, 0, byref(event))
        xlib.XFlush(self._display)

    def _atom(self, name):
        return xlib.XInternAtom(self._display, name.encode(), False)
