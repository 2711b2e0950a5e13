"""People at a page: one with a keyboard and a mouse, and one with a phone."""

from tests.web.pages import python

PHONE = {"has_touch": True, "is_mobile": True}
UPRIGHT, ON_ITS_SIDE = {"width": 390, "height": 664}, {"width": 844, "height": 340}
_WINDOW = "from game.ui.platform.window import Window; window = Window.current"


class Player:
    def __init__(self, page):
        self.page = page

    def ask(self, code):
        """Run Python in the page, where `window` and `screen` are the game's."""
        return python(self.page, f"{_WINDOW}; screen = window.current_view\n{code}")

    def sees(self, words):
        self.page.wait_for_function(
            "words => document.getElementById('screen-text')?.textContent.includes(words)",
            arg=words,
        )

    def frames(self, count):
        self.page.evaluate(
            "async n => { while (n--) await new Promise(requestAnimationFrame) }", count
        )

    def find(self, words):
        """Where in the page the picture has the topmost line that starts with `words`."""
        self.sees(words)
        lines = f"[r.centre for text, r in window.frame.written if text.startswith({words!r})]"
        (x, y), box = self.ask(lines)[-1], self.page.locator("#picture").bounding_box()
        return box["x"] + box["width"] * x / 320, box["y"] + box["height"] * y / 180

    def click(self, words):
        self.page.mouse.click(*self.find(words))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


class PhonePlayer(Player):
    def __init__(self, page):
        super().__init__(page)
        self._devtools, self._fingers = page.context.new_cdp_session(page), {}

    def turn(self, size):
        self.page.set_viewport_size(size)
        self.frames(2)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, words):
        """On the picture."""
        self.page.touchscreen.tap(*self.find(words))

    def touch(self, finger, x, y):
        """Put a finger down, or move it if it is down. Several can be down at once."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"id": finger, "x": x, "y": y}
        self._send(kind, list(self._fingers.values()))

    def touch_button(self, finger, name):
        box = self.button(name).bounding_box()
        self.touch(finger, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def lift(self, finger):
        self._send("touchEnd", [self._fingers.pop(finger)])

    def _send(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
