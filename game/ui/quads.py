"""Stamps as triangles. Mesa fills these about twice as fast as arcade's sprites."""

import math
import struct
from itertools import groupby

import arcade
from arcade.gl import BufferDescription
from pyglet import gl

from game.art.colours import WHITE
from game.ui.stamp import Stamp

_VERTEX = """#version 330
uniform vec2 size;
in vec2 in_place;
in vec2 in_spot;
in vec4 in_tint;
out vec2 spot;
out vec4 tint;
void main() {
    // Upside down, so that the copy to the window is a plain one in memory order.
    gl_Position = vec4(2.0 * in_place / size - 1.0, 0.0, 1.0);
    spot = in_spot;
    tint = in_tint;
}
"""
_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 spot;
in vec4 tint;
out vec4 colour;
void main() { colour = texture(atlas, spot)%s; }
"""
_CORNER = struct.Struct("4f4B")
_ATLAS = (2048, 2048)  # Growing or tidying it later takes several frames.
_TRIANGLES = (0, 1, 2, 2, 1, 3)
_BLEND = (gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


class Quads:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._atlas = context.default_atlas
        self._atlas.resize(_ATLAS)
        self._tinted, self._plain = (
            context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT % tinting)
            for tinting in (" * tint", "")
        )
        self._buffer = context.buffer(reserve=_CORNER.size, usage="stream")
        layout = BufferDescription(self._buffer, "2f 2f 4f1", ["in_place", "in_spot", "in_tint"])
        self._geometry = context.geometry([layout], mode=context.TRIANGLES)
        self._packed: dict[Stamp, bytes] = {}
        self._version = self._atlas.version
        self._runs: list[tuple[bool, int]] = []

    def resize(self, width: int, height: int) -> None:
        self._tinted["size"] = self._plain["size"] = (width, height)

    def load(self, stamps: list[Stamp]) -> None:
        atlas, known = self._atlas, self._packed
        for stamp in stamps:
            if not atlas.has_texture(stamp.texture):
                atlas.add(stamp.texture)
        if atlas.version != self._version:  # It has grown or been tidied, and everything has moved.
            self._version, known = atlas.version, {}
        packed = [known.get(stamp) or self._pack(stamp) for stamp in stamps]
        self._packed = dict(zip(stamps, packed, strict=True))
        plain = (stamp.opaque and stamp.colour == WHITE for stamp in stamps)
        self._runs = [(kind, len(_TRIANGLES) * len([*run])) for kind, run in groupby(plain)]
        if data := b"".join(packed):
            self._buffer.orphan(len(data))
            self._buffer.write(data)

    def draw(self) -> None:
        context, first = self._context, 0
        self._atlas.texture.filter = (context.NEAREST, context.NEAREST)
        self._atlas.texture.use(0)
        context.blend_func = _BLEND
        for plain, corners in self._runs:
            (gl.glDisable if plain else gl.glEnable)(gl.GL_BLEND)
            program = self._plain if plain else self._tinted
            self._geometry.render(program, first=first, vertices=corners)
            first += corners
        gl.glDisable(gl.GL_BLEND)

    def _pack(self, stamp: Stamp) -> bytes:
        spots = self._atlas.get_texture_region_info(stamp.texture.atlas_name).texture_coordinates
        half_x, half_y = stamp.width / 2, stamp.height / 2
        x, y = stamp.x + half_x, stamp.y + half_y
        cos, sin = math.cos(math.radians(stamp.angle)), math.sin(math.radians(stamp.angle))
        ways = ((-half_x, -half_y), (half_x, -half_y), (-half_x, half_y), (half_x, half_y))
        corners = [
            _CORNER.pack(x + dx * cos - dy * sin, y + dx * sin + dy * cos, u, v, *stamp.colour)
            for (dx, dy), u, v in zip(ways, spots[::2], spots[1::2], strict=True)
        ]
        return b"".join([corners[index] for index in _TRIANGLES])
