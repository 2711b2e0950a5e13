"""Someone at the real window: keys and clicks go in as events, and the screen is read back."""

from itertools import combinations

import arcade
from arcade import key
from PIL import Image

from editor.model.workspace import Workspace
from editor.ui.screen import EditorScreen
from game.content.content import BUILT_IN
from tests.support.programs import unavailable
from tests.support.rooms import cell

LEFT, RIGHT = arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT
MODIFIERS = {"Ctrl": key.MOD_CTRL, "Shift": key.MOD_SHIFT, "Alt": key.MOD_ALT}
_KEY_OF = {"attack": "Space", "dash": "X"}


class User:
    def __init__(self, window):
        self.window, self.clipboard, self.quit = window, "", False
        window.host._enable_event_queue = False  # As pyglet's event loop does when it starts.

    def stand_in(self, patch):
        """For the desktop: the clipboard is this one's, and the window never really closes."""
        patch(self.window.host, "close", lambda: setattr(self, "quit", True))
        patch(self.window.host, "get_clipboard_text", lambda: self.clipboard)
        patch(self.window.host, "set_clipboard_text", lambda text: setattr(self, "clipboard", text))

    @property
    def screen(self):
        return self.window.current_view

    def edit(self, path, content=BUILT_IN, **options):
        self.window.show_view(EditorScreen(Workspace(path, content), **options))
        self.screen.lay_out()
        return self.screen

    def send(self, event, *arguments):
        self.window.host.input.feed(event, *arguments)

    def hold(self, name, modifiers=0):
        self.send("on_key_press", _symbol(name), modifiers)

    def let_go(self, name):
        self.send("on_key_release", _symbol(name), 0)

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.split("+")
            self.hold(name, sum(MODIFIERS[word] for word in held))
            self.let_go(name)

    def push(self, *controls):
        """Buttons of a gamepad, one after another."""
        for control in controls:
            self.window.press_button(control, control)
            self.window.release_button(control)

    def play(self, controls):
        """One tick of a run with these keys down, after any wait. Yields at every tick."""
        while self.screen.run.transition or self.screen.run.frozen:
            yield self.screen.tick()
        while getattr(self.screen, "briefing", None):
            self.press("Enter")
            if self.screen.briefing:
                yield self.screen.tick()
        for name, held in controls._asdict().items():
            if name not in ("restart", "easier", "retreat"):  # They are chosen from menus.
                (self.hold if held else self.let_go)(_KEY_OF.get(name, name))
        yield self.screen.tick()

    def type(self, text):
        for character in text:
            self.send("on_text", character)

    def answer(self, keys, text):
        """Open a prompt with `keys`, type into it and confirm."""
        self.press(keys)
        self.type(text)
        self.press("Enter")

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.screen.on_update(1 / 60)
            self.screen.update_timers(1 / 60)

    def drag(self, *places, button=LEFT, modifiers=0):
        """Each place is a cell's name, or a point in the canvas's units."""
        first, *rest = points = [self.pixel(place) for place in places]
        self.send("on_mouse_press", *first, button, modifiers)
        for point in rest:
            self.send("on_mouse_drag", *point, 0, 0, button, modifiers)
        self.send("on_mouse_release", *points[-1], button, modifiers)

    def hover(self, place):
        self.send("on_mouse_motion", *self.pixel(place), 0, 0)

    def find(self, words):
        """Where the topmost text that starts with `words` is."""
        self.screen.lay_out()
        found = [rect for text, rect in self.window.frame.written if text.startswith(words)]
        assert found, f"{words!r} is not in {self.reads()!r}"
        return found[-1].centre

    def click(self, words):
        self.drag(self.find(words))

    def reads(self):
        self.screen.lay_out()
        return " ".join(text for text, _ in self.window.frame.written)

    def sees(self):
        self.screen.lay_out()
        self.window.host.renderer.draw(self.window.frame.quads)
        return screenshot(self.window)

    def colour_at(self, point):
        """The point is in the canvas's units."""
        x, y = self.pixel(point)
        zoom = self.window.host.scale / self.window.host.density
        return self.sees().getpixel((x * zoom, (self.window.host.height - y) * zoom))

    def resize(self, *size):
        """The size is as it would be at 100%."""
        width, height = (round(n * self.window.host.density / self.window.host.scale) for n in size)
        if self.window.host.size != (width, height):
            if self.window.host.headless:
                unavailable("resizing needs Xvfb")
            self.window.host.set_size(width, height)
            self.window.host.get_location()  # Waits for X11, or an older event could undo this.
            self.window.host.dispatch_events()
            self.window.host.flip()

    def misfits(self, first=0):
        """Text, from the `first` line on, that overlaps other text or leaves the window."""
        self.screen.lay_out()
        canvas = self.window.frame
        lines = canvas.written[first:]
        width, height = (length / canvas.unit for length in self.window.host.get_framebuffer_size())
        faults = [t for t, r in lines if r.x < 0 or r.y < 0 or r.right > width or r.bottom > height]
        for (one, a), (other, b) in combinations(lines, 2):
            if a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom:
                faults.append((one, other))
        return faults

    def pixel(self, place):
        """Where the window's events would put a cell, or a point in the canvas's units."""
        self.screen.lay_out()
        x, y = self.screen.grid.box(cell(place)).centre if isinstance(place, str) else place
        unit, (left, top) = self.window.frame.unit, self.window.frame.origin
        ratio = self.window.host.get_pixel_ratio()
        return (left + x * unit) / ratio, self.window.host.height - (top + y * unit) / ratio


def screenshot(window):
    """What has been drawn, at the size that it would have at 100%."""
    picture = arcade.get_image().convert("RGB")
    size = [round(length / window.host.density) for length in picture.size]
    return picture.resize(size, Image.Resampling.NEAREST)


def _symbol(name):
    return key.ESCAPE if name == "Esc" else getattr(key, "KEY_" * name.isdigit() + name.upper())
