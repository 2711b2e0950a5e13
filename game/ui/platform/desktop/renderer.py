"""Draws a frame's quads on the screen, cheaply enough for software OpenGL.

Filling every pixel takes Mesa a third of a frame. So the picture is kept off screen, only the parts
that differ from the last frame are drawn again, and the whole is then copied to the window.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import compress, filterfalse, product
from operator import ne

import arcade
from arcade.gl import Framebuffer
from pyglet import gl

from game.core.colours import NIGHT
from game.ui.platform.desktop.framebuffers import ScaledBackdrops, copy_from, new_framebuffer
from game.ui.platform.desktop.quad_batch import QuadBatch
from game.ui.render.quad import Box, Quad

_PASS_COST = 25_000  # One more drawing pass takes about as long as filling this many pixels.
_MOST_CHANGES = 120


class Renderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._batch = QuadBatch(window.ctx)
        self._backdrops = ScaledBackdrops(window, self._batch)
        self._shown: list[Quad] = []
        self._picture: Framebuffer | None = None

    def draw(self, quads: list[Quad]) -> None:
        window = self._window
        width, height = (max(1, length) for length in window.get_framebuffer_size())
        whole = (0, 0, width, height)
        if self._picture is None or self._picture.size != (width, height):
            self._picture, damage = new_framebuffer(window, width, height), [whole]
        else:
            damage = _damage(self._shown, quads)
        self._shown = [*quads]
        if damage:
            self._redraw(self._picture, quads, damage)
        copy_from(self._picture, (0, height, width, 0), whole)
        window.ctx.screen.use(force=True)

    def _redraw(self, picture: Framebuffer, quads: list[Quad], damage: list[Box]) -> None:
        boxes = [*filter(None, (_overlap(box, (0, 0, *picture.size)) for box in damage))]
        backdrop = quads[0] if quads and quads[0].plain else None
        framebuffer = self._backdrops.of(backdrop) if backdrop else None
        self._batch.load(_touching(boxes, quads[1:] if backdrop else quads), picture.size)
        with picture.activate():
            for part, box in enumerate(boxes):
                left, top, right, bottom = box
                picture.scissor = (left, top, right - left, bottom - top)
                _draw_backdrop(box, backdrop, framebuffer)
                self._batch.draw(part)


def _touching(boxes: list[Box], quads: list[Quad]) -> list[list[Quad]]:
    """For each box, the quads that may show in it."""
    edges = [
        (quad, *quad.box) if angle else (quad, x, y, x + width, y + height)
        for quad in quads
        for _, x, y, width, height, _, angle, _, _ in (quad,)
    ]
    return [
        [
            quad
            for quad, x0, y0, x1, y1 in edges
            if x0 < right and x1 > left and y0 < bottom and y1 > top
        ]
        for left, top, right, bottom in boxes
    ]


def _draw_backdrop(box: Box, backdrop: Quad | None, framebuffer: Framebuffer | None) -> None:
    x, y = (int(backdrop.x), int(backdrop.y)) if backdrop else (0, 0)
    part = None
    if framebuffer:
        part = _overlap(box, (x, y, x + framebuffer.width, y + framebuffer.height))
    if part != box:
        gl.glClearColor(*(channel / 255 for channel in NIGHT))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    if framebuffer and part:
        left, top, right, bottom = part
        copy_from(framebuffer, (left - x, top - y, right - x, bottom - y), part)


def _damage(before: list[Quad], after: list[Quad]) -> list[Box]:
    """A few boxes that cover every quad that came, went or changed places with another."""
    old, new = Counter(before), Counter(after)
    changed = {quad for quad, _ in old.items() ^ new.items()}
    was_kept, kept = ([*filterfalse(changed.__contains__, quads)] for quads in (before, after))
    if was_kept != kept:
        changed.update(*compress(zip(was_kept, kept, strict=True), map(ne, was_kept, kept)))
    boxes = []
    backdrops = [quad for quad in changed if quad.backdrop]
    gone, come = ([quad for quad in backdrops if quad not in other] for other in (new, old))
    for was, now in product(gone, come):
        if (parts := now.changes_since(was)) is not None:
            changed -= {was, now}
            boxes += parts
    boxes = sorted(boxes + [quad.box for quad in changed])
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


def _overlap(a: Box, b: Box) -> Box | None:
    box = (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    return box if box[0] < box[2] and box[1] < box[3] else None
