"""Draws quads as triangles. Mesa fills these about twice as fast as arcade's sprites."""

import math
import struct
from itertools import chain, count, groupby
from weakref import WeakKeyDictionary

import arcade
from arcade.gl import BufferDescription
from PIL import Image
from pyglet import gl

from game.art.picture import Picture
from game.ui.render.quad import Quad
from game.ui.render.texture import Texture
from game.ui.render.textures import blank

# Not translated
_VERTEX = """#version 330
uniform vec2 size;
in vec2 in_position;
in vec2 in_uv;
in vec4 in_tint;
out vec2 uv;
out vec4 tint;
void main() {
    // Upside down, so that the copy to the window is a plain one in memory order.
    gl_Position = vec4(2.0 * in_position / size - 1.0, 0.0, 1.0);
    uv = in_uv;
    tint = in_tint;
}
"""
# Not translated
_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 uv;
in vec4 tint;
out vec4 colour;
void main() { colour = %s; }
"""
_SHADINGS = {
    "sprite": "texture(atlas, uv) * tint",  # Not translated
    "plain": "texture(atlas, uv)",
    "flat": "tint",
}
_LARGE = 12_000  # Pixels. For a smaller box, changing the shader costs more than it saves.
_CORNER = struct.Struct("4f4s")
_ATLAS = (2048, 2048)  # Growing or tidying it later takes several frames.
_CORNERS = 6
_serial = count()
_BLEND = (gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


class QuadBatch:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        context.atlas_size = _ATLAS
        self._atlas = context.default_atlas
        self._programs = {
            name: context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT % shading)
            for name, shading in _SHADINGS.items()
        }
        self._buffer = context.buffer(reserve=_CORNER.size, usage="stream")
        layout = BufferDescription(self._buffer, "2f 2f 4f1", ["in_position", "in_uv", "in_tint"])
        self._geometry = context.geometry([layout], mode=context.TRIANGLES)
        # arcade frees a texture's place in the atlas when the texture is collected.
        self._copies: WeakKeyDictionary[Texture, tuple[Picture, arcade.Texture]] = (
            WeakKeyDictionary()
        )
        self._packed: dict[Quad, bytes] = {}
        self._version = self._atlas.version
        self._runs: list[list[tuple[str, bool, int, int]]] = []
        """For each part: a shading, whether to blend, the first corner and how many."""
        self._size = (0, 0)

    def load(self, parts: list[list[Quad]], size: tuple[int, int]) -> None:
        """Upload lists of quads, to be drawn to a framebuffer of `size`."""
        if size != self._size:
            self._size = size
            for program in self._programs.values():
                program["size"] = size
        atlas, known, quads = self._atlas, self._packed, [*chain(*parts)]
        for texture in {quad.texture: None for quad in quads}:
            self._upload(texture)
        if atlas.version != self._version:  # It has grown or been tidied, and everything has moved.
            self._version, known = atlas.version, {}
        packed = [known.get(quad) or self._pack(quad) for quad in quads]
        # A backdrop that is loaded by itself must not make the whole frame be packed again.
        self._packed = dict(zip(quads, packed, strict=True)) if len(quads) > 1 else known
        self._runs, first = [[] for _ in parts], 0
        for runs, part in zip(self._runs, parts, strict=True):
            for mode, run in groupby(part, _draw_mode):
                runs.append((*mode, first, corners := _CORNERS * len([*run])))
                first += corners
        if data := b"".join(packed):
            self._buffer.orphan(len(data))
            self._buffer.write(data)

    def draw(self, part: int = 0) -> None:
        context = self._context
        self._atlas.texture.filter = (context.NEAREST, context.NEAREST)
        self._atlas.texture.use(0)
        context.blend_func = _BLEND
        for shading, blended, first, corners in self._runs[part]:
            (gl.glEnable if blended else gl.glDisable)(gl.GL_BLEND)
            self._geometry.render(self._programs[shading], first=first, vertices=corners)
        gl.glDisable(gl.GL_BLEND)

    def _upload(self, texture: Texture) -> None:
        uploaded, copy = self._copies.get(texture, (None, None))
        if uploaded is texture.image:
            return
        # It shares the picture's bytes, as arcade keeps the image for as long as the texture.
        image = Image.frombuffer("RGBA", texture.size, texture.image.data, "raw", "RGBA", 0, 1)
        if copy:
            copy.image = image
            self._atlas.update_texture_image(copy)
        else:
            # arcade would otherwise hash the pixels and trace a hit box, and neither is needed.
            boxed = arcade.hitbox.algo_bounding_box
            copy = arcade.Texture(image, hash=f"infame-{next(_serial)}", hit_box_algorithm=boxed)
            self._atlas.add(copy)
        self._copies[texture] = (texture.image, copy)

    def _pack(self, quad: Quad) -> bytes:
        """Two triangles. Top left, top right, bottom left and bottom right are a, b, c and d."""
        texture, ax, ay, width, height, colour, angle = quad[:7]
        name = self._copies[texture][1].atlas_name
        uvs = self._atlas.get_texture_region_info(name).texture_coordinates
        left, top, right, _, _, bottom, _, _ = uvs
        wx, wy, hx, hy = width, 0.0, 0.0, height
        if angle:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            wx, wy, hx, hy = width * cos, width * sin, -height * sin, height * cos
            ax, ay = ax + (width - wx - hx) / 2, ay + (height - wy - hy) / 2
        pack, tint = _CORNER.pack, bytes(colour)
        b, c = pack(ax + wx, ay + wy, right, top, tint), pack(ax + hx, ay + hy, left, bottom, tint)
        d = pack(ax + wx + hx, ay + wy + hy, right, bottom, tint)
        return b"".join((pack(ax, ay, left, top, tint), b, c, c, b, d))


def _draw_mode(quad: Quad) -> tuple[str, bool]:
    """The shading that a quad needs, and whether it must be blended."""
    if quad.width * quad.height > _LARGE:
        if quad.plain:
            return "plain", False
        if quad.texture is blank():
            return "flat", quad.colour[3] < 255
    return "sprite", True
