"""Image filters for sprite frames, for the effects that a tint cannot give."""

from PIL import Image, ImageChops, ImageOps

_Rgb = tuple[int, int, int]


def silhouette(frame: Image.Image) -> Image.Image:
    """The frame's shape, in white."""
    return white_image(frame.getchannel("A"))


def outline(frame: Image.Image) -> Image.Image:
    """A white line just outside the frame's shape."""
    shape = ImageOps.expand(frame.getchannel("A"), 1)
    grown = shape
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        grown = ImageChops.lighter(grown, ImageChops.offset(shape, dx, dy))
    return white_image(ImageChops.subtract(grown, shape))


def gilded(frame: Image.Image) -> Image.Image:
    """The frame cast in gold, with its outline still dark."""
    return _recoloured(frame, (23, 18, 37), (232, 140, 20), (255, 226, 84), 120)


def spectral(frame: Image.Image) -> Image.Image:
    """The frame in green light, brightest at its outline. The enemy ghost is white and solid."""
    return _recoloured(frame, (190, 255, 150), (40, 150, 80), (120, 230, 130), 90)


def _recoloured(frame: Image.Image, dark: _Rgb, middle: _Rgb, light: _Rgb, at: int) -> Image.Image:
    image = ImageOps.colorize(frame.convert("L"), dark, light, middle, 24, 215, at)
    image.putalpha(frame.getchannel("A"))
    return image


def shrunk(share: float, frame: Image.Image) -> Image.Image:
    width, height = (2 * round(length * share / 2) for length in frame.size)
    return frame.resize((width, height), Image.Resampling.NEAREST)


def white_image(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
