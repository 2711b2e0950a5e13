"""White shapes for the floor, whose sizes come from the rules and so cannot be on a sheet."""

from PIL import Image, ImageDraw

from game.art.filters import white_image


def circle(radius: int, weight: int, fill: int) -> Image.Image:
    """A rim `weight` pixels thick, round a middle whose opacity is `fill`."""
    mask = Image.new("L", (2 * radius, 2 * radius))
    ImageDraw.Draw(mask).ellipse((0, 0, 2 * radius - 1, 2 * radius - 1), fill, 255, weight)
    return white_image(mask)
