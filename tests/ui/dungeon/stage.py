"""A room's view with no screen round it, and what it draws."""

from game.level.manifest import Manifest
from game.ui.dungeon.play.room_view import RoomView
from game.ui.render import textures
from tests.support.rooms import keys
from tests.support.user import screenshot

ZOOM = 4


class Show:
    """A world on a stage, with no screen round it."""

    def __init__(self, window, world, **switches):
        self.window, self.canvas, self.world = window, window.frame, world
        self.room_view = RoomView(self.canvas, Manifest())
        vars(self.room_view).update(switches)

    def step(self, controls):
        happened = self.world.step(controls)
        self.room_view.advance(self.world.room_state, happened)
        self.canvas.begin(ZOOM)
        self.room_view.paint(self.world.room_state)
        return happened

    def film(self, ticks, held=""):
        """The quads of each frame."""
        return [(self.step(keys(held)), self.canvas.quads)[1] for _ in range(ticks)]

    def until(self, kind, held=""):
        for _ in range(600):
            for event in self.step(keys(held)):
                if isinstance(event, kind):
                    return event
        raise AssertionError(f"no {kind.__name__}")

    def picture(self):
        self.window.host.renderer.draw(self.canvas.quads)
        return screenshot(self.window)


def seen(film, animation, treatment=None):
    """The frames of an animation that are shown, in order of first appearance."""
    numbers = {textures.cutout(animation, n, treatment).texture: n for n in range(20, -1, -1)}
    shown = (numbers.get(quad.texture) for quads in film for quad in quads)
    return [number for number in dict.fromkeys(shown) if number is not None]
