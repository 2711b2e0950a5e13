"""Image filters for sprite frames, for the effects that a tint cannot give."""

from PIL import Image, ImageChops, ImageOps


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


def shrunk(share: float, frame: Image.Image) -> Image.Image:
    width, height = (2 * round(length * share / 2) for length in frame.size)
    return frame.resize((width, height), Image.Resampling.NEAREST)


def white_image(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
