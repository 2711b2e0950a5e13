"""Off-screen framebuffers, in the one format that Mesa copies at the speed of memory."""

import arcade
from arcade.gl import Framebuffer
from pyglet import gl

from game.art.backdrop import FLICKERS
from game.ui.platform.desktop.quad_batch import QuadBatch
from game.ui.render.quad import Box, Quad


def new_framebuffer(window: arcade.Window, width: int, height: int) -> Framebuffer:
    texture = window.ctx.texture((width, height))
    if window.context.get_info().get_opengl_api() == "gl":
        # In the window's own byte order, Mesa copies it thirty times as fast.
        texture.use()
        layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, 0, *layout)
    return window.ctx.framebuffer(color_attachments=[texture])


def copy_from(framebuffer: Framebuffer, source: Box, target: Box) -> None:
    """Blit part of `framebuffer` to the active one."""
    gl.glDisable(gl.GL_SCISSOR_TEST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, framebuffer.glo)  # type: ignore[attr-defined]
    gl.glBlitFramebuffer(*source, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glEnable(gl.GL_SCISSOR_TEST)


class ScaledBackdrops:
    """The last few backdrops at their size on screen. They are most of a frame's pixels."""

    def __init__(self, window: arcade.Window, batch: QuadBatch) -> None:
        self._window, self._batch = window, batch
        self._framebuffers: dict[Quad, Framebuffer] = {}

    def of(self, quad: Quad) -> Framebuffer:
        quad = quad._replace(x=0, y=0)
        framebuffer = self._framebuffers.pop(quad, None) or self._enlarge(quad)
        self._framebuffers[quad] = framebuffer
        return framebuffer

    def _enlarge(self, quad: Quad) -> Framebuffer:
        size = (int(quad.width), int(quad.height))
        framebuffer, boxes = self._reusable(quad)
        if framebuffer is None or framebuffer.size != size:
            framebuffer = new_framebuffer(self._window, *size)
        self._batch.load([[quad]], size)
        with framebuffer.activate():
            for left, top, right, bottom in boxes or [(0, 0, *size)]:
                framebuffer.scissor = (left, top, right - left, bottom - top)
                self._batch.draw()
        return framebuffer

    def _reusable(self, quad: Quad) -> tuple[Framebuffer | None, list[Box] | None]:
        """A framebuffer that is no longer needed, and the parts to redraw if not all of it."""
        for old in self._framebuffers:
            if old.texture is quad.texture:
                return self._framebuffers.pop(old), quad.changes_since(old)
        # One more for the editor, as making it anew after each playtest would fragment the memory.
        full = len(self._framebuffers) > FLICKERS
        return self._framebuffers.pop(next(iter(self._framebuffers))) if full else None, None
