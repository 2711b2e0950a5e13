"""A picture that quads show. Each host keeps its own copy on the graphics card."""

from game.art.picture import Picture


class Texture:
    def __init__(self, image: Picture) -> None:
        self.image = image
        """It may be replaced by another of the same size, which the host then uploads."""
        self.size = self.width, self.height = image.size
