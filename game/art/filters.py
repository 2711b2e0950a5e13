"""Pictures worked out from a frame, which a tint alone cannot give."""

from PIL import Image, ImageChops, ImageOps


def silhouette(frame: Image.Image) -> Image.Image:
    """Its shape, in white."""
    return _white(frame.getchannel("A"))


def outline(frame: Image.Image) -> Image.Image:
    """A white line just outside its shape."""
    shape = ImageOps.expand(frame.getchannel("A"), 1)
    grown = shape
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        grown = ImageChops.lighter(grown, ImageChops.offset(shape, dx, dy))
    return _white(ImageChops.subtract(grown, shape))


def _white(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
