"""Pictures kept off screen, in the one form that Mesa copies at the speed of memory."""

import arcade
from arcade.gl import Framebuffer
from pyglet import gl

from game.art.scenery import FLICKERS
from game.ui.quads import Quads
from game.ui.stamp import Box, Stamp


def new_plate(window: arcade.Window, width: int, height: int) -> Framebuffer:
    texture = window.ctx.texture((width, height))
    if window.context.get_info().get_opengl_api() == "gl":
        # In the window's own byte order, Mesa copies it thirty times as fast.
        texture.use()
        layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, 0, *layout)
    return window.ctx.framebuffer(color_attachments=[texture])


def copy_from(plate: Framebuffer, source: Box, target: Box) -> None:
    """Onto whatever is being drawn to."""
    gl.glDisable(gl.GL_SCISSOR_TEST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, plate.glo)  # type: ignore[attr-defined]
    gl.glBlitFramebuffer(*source, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glEnable(gl.GL_SCISSOR_TEST)


class Enlargements:
    """The last few backdrops at their size on screen. They are most of a frame's pixels."""

    def __init__(self, window: arcade.Window, quads: Quads) -> None:
        self._window, self._quads = window, quads
        self._plates: dict[Stamp, Framebuffer] = {}

    def of(self, stamp: Stamp) -> Framebuffer:
        stamp = stamp._replace(x=0, y=0)
        plate = self._plates.pop(stamp, None) or self._enlarge(stamp)
        self._plates[stamp] = plate
        return plate

    def _enlarge(self, stamp: Stamp) -> Framebuffer:
        size = (int(stamp.width), int(stamp.height))
        plate, boxes = self._reusable(stamp)
        if plate is None or plate.size != size:
            plate = new_plate(self._window, *size)
        self._quads.load([stamp], size)
        with plate.activate():
            for left, top, right, bottom in boxes or [(0, 0, *size)]:
                plate.scissor = (left, top, right - left, bottom - top)
                self._quads.draw()
        return plate

    def _reusable(self, stamp: Stamp) -> tuple[Framebuffer | None, list[Box] | None]:
        """A plate that is no longer needed, and its wrong parts if most of it is right."""
        for old in self._plates:
            if old.texture is stamp.texture:
                return self._plates.pop(old), stamp.changes_since(old)
        full = len(self._plates) >= FLICKERS
        return self._plates.pop(next(iter(self._plates))) if full else None, None
