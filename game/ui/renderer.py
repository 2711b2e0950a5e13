"""Putting a frame's stamps on the screen, cheaply enough for software OpenGL.

Filling every pixel takes Mesa a third of a frame. So the picture is kept off screen, only the parts
that differ from the last frame are drawn again, and the whole is then copied to the window.
"""

from collections.abc import Iterable
from itertools import product

import arcade
from arcade.gl import Framebuffer
from pyglet import gl

from game.art.colours import NIGHT
from game.ui.quads import Quads
from game.ui.stamp import Box, Stamp

_PASS_COST = 25_000  # One more drawing pass takes about as long as filling this many pixels.
_MOST_CHANGES = 120


class Renderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._quads = Quads(window.ctx)
        self._shown: list[Stamp] = []
        self._picture: Framebuffer | None = None

    def forget(self) -> None:
        """Draw all of the next frame."""
        self._picture = None

    def draw(self, stamps: list[Stamp]) -> None:
        window = self._window
        width, height = (max(1, length) for length in window.get_framebuffer_size())
        whole = (0, 0, width, height)
        if self._picture is None or self._picture.size != (width, height):
            self._picture, damage = self._new_picture(width, height), [whole]
            self._quads.resize(width, height)
        else:
            damage = _damage(self._shown, stamps)
        self._quads.load(stamps)
        self._shown = [*stamps]
        with self._picture.activate():
            for left, top, right, bottom in damage:
                left, top = max(left, 0), max(top, 0)
                self._picture.scissor = (left, top, max(right - left, 0), max(bottom - top, 0))
                gl.glClearColor(*(channel / 255 for channel in NIGHT))
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                self._quads.draw()
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._picture.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(0, height, width, 0, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        window.ctx.screen.use(force=True)

    def _new_picture(self, width: int, height: int) -> Framebuffer:
        context = self._window.ctx
        texture = context.texture((width, height))
        if self._window.context.get_info().get_opengl_api() == "gl":
            # In the window's own byte order, Mesa copies it thirty times as fast.
            texture.use()
            layout = (gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, 0, *layout)
        return context.framebuffer(color_attachments=[texture])


def _damage(before: list[Stamp], after: list[Stamp]) -> list[Box]:
    """A few boxes that cover every stamp that came, went or changed places with another."""
    old, new = set(before), set(after)
    kept = zip((s for s in before if s in new), (s for s in after if s in old), strict=False)
    changed = old ^ new | {stamp for pair in kept if pair[0] != pair[1] for stamp in pair}
    boxes = []
    for was, now in product((s for s in old - new if s.restless), new - old):
        if was[1:] == now[1:]:
            changed -= {was, now}
            boxes += now.restless_boxes()
    boxes = sorted(boxes + [stamp.box for stamp in changed])
    if len(boxes) > _MOST_CHANGES:
        return [_union(boxes)]
    merged: list[Box] = []
    for box in boxes:
        for other in merged[:]:
            if _area(both := _union((box, other))) <= _area(box) + _area(other) + _PASS_COST:
                merged.remove(other)
                box = both
        merged.append(box)
    # Boxes that were not worth joining in pairs may still be worth joining all together.
    if merged and _area(_union(merged)) < sum(_area(box) + _PASS_COST for box in merged):
        return [_union(merged)]
    return merged


def _union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return (min(lefts), min(tops), max(rights), max(bottoms))


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
