"""Someone who presses, clicks, drags and resizes at random."""

from string import ascii_uppercase, digits

from arcade import key

from game.ui.platform.device import Device
from game.ui.widgets.menu import MenuScreen
from tests.support.user import LEFT, RIGHT

COMMON = ["UP", "DOWN", "LEFT", "RIGHT", "SPACE", "ENTER"] * 5 + ["ESCAPE", "TAB"]
RARE = [
    *ascii_uppercase,
    *(f"KEY_{digit}" for digit in digits),
    *(f"F{number}" for number in range(1, 13) if number != 11),  # F11 would make a new window.
    *("PAGEUP", "PAGEDOWN", "HOME", "END", "DELETE", "BACKSPACE", "LSHIFT", "NUM_ENTER", "MINUS"),
]
MODIFIERS = [0, 0, 0, key.MOD_CTRL, key.MOD_CTRL, key.MOD_SHIFT, key.MOD_ALT, 3]
TEXTS = [
    "W",
    "K2",
    "3",
    "-",
    "10000",
    "é",
    "日本",
    "²",
    " ",
    "\r",
    "\0",
    "{x}",
    "a" * 300,
    "~",
    "..",
]
PASTES = ["W\tK\n\tF", "P\tP", "", "\ud800", "\t" * 40, '"', "7\n" * 30, "level_0.csv", "a\0b"]
BUTTONS = ["up", "down", "left", "right", "A", "X", "B", "Y", "RT", "restart", "pause"]
SIZES = [(1024, 600), (1280, 720), (1281, 721), (1920, 1080), (1024, 1400), (2400, 600), (640, 360)]


class Monkey:
    def __init__(self, user, dice, droppable):
        self._user, self._dice, self._droppable = user, dice, droppable
        self._odds = {
            self._tap: 30,
            self._chord: 14,
            self._hold: 6,
            self._let_go: 6,
            self._type: 6,
            self._click_something: 12,
            self._click_anywhere: 4,
            self._drag: 6,
            self._half_click: 3,
            self._hover: 4,
            self._scroll: 2,
            self._push: 5,
            self._touch: 3,
            self._wait: 10,
            self._copy: 1,
            self._wander_off: 0.5,
            self._drop: 0.6,
            self._close: 0.2,
            self._resize: 0.5 * (not user.window.host.headless),
        }
        self._held = []

    def act(self):
        [action] = self._dice.choices(list(self._odds), list(self._odds.values()))
        action()

    def _tap(self, names=COMMON, modifiers=0):
        symbol = getattr(key, self._dice.choice(names))
        if symbol in (key.ENTER, key.NUM_ENTER) and modifiers == key.MOD_ALT:  # As F11.
            return
        self._user.send("on_key_press", symbol, modifiers)
        self._user.send("on_key_release", symbol, modifiers)

    def _chord(self):
        self._tap(self._dice.choice([RARE, RARE, COMMON]), self._dice.choice(MODIFIERS))

    def _hold(self):
        self._held.append(self._dice.choice(COMMON))
        self._user.hold(self._held[-1])

    def _let_go(self):
        while self._held:
            self._user.let_go(self._held.pop())

    def _type(self):
        self._user.send("on_text", self._dice.choice(TEXTS))

    def _point(self):
        width, height = self._user.window.host.size
        return self._dice.randint(-20, width + 20), self._dice.randint(-20, height + 20)

    def _click_something(self):
        if spots := self._user.screen.hotspots:
            self._user.drag(self._dice.choice(spots).rect.centre)

    def _click_anywhere(self):
        point = self._point()
        for _ in range(self._dice.randint(1, 2)):
            self._user.send("on_mouse_press", *point, LEFT, 0)
            self._user.send("on_mouse_release", *point, LEFT, 0)

    def _drag(self):
        held = self._dice.choice([LEFT, LEFT, RIGHT, 2, 8]), self._dice.choice(MODIFIERS)
        self._user.send("on_mouse_press", *self._point(), *held)
        self._user.send("on_mouse_drag", *self._point(), 1, 1, *held)
        self._user.send("on_mouse_release", *self._point(), *held)

    def _half_click(self):
        """So that keys and other screens come in the middle of a gesture."""
        event = self._dice.choice(["on_mouse_press", "on_mouse_release"])
        self._user.send(event, *self._point(), LEFT, 0)

    def _hover(self):
        self._user.send("on_mouse_motion", *self._point(), 1, 1)

    def _scroll(self):
        self._user.send("on_mouse_scroll", *self._point(), 0, self._dice.choice([-9, -1, 0.2, 3]))

    def _push(self):
        self._user.push(self._dice.choice(BUTTONS))

    def _touch(self):
        """On one of the page's large buttons."""
        screen, window = self._user.screen, self._user.window
        if not isinstance(screen, MenuScreen):
            return
        window.device = Device.TOUCH
        panel = screen.touch_panel()
        if panel.rows and self._dice.random() < 0.8:
            screen.on_row(self._dice.randrange(len(panel.rows)), self._dice.choice([0, 0, 1, -1]))
        else:
            control = self._dice.choice(["pause", "attack", "dash", "restart"])
            window.press_button(control, control, Device.TOUCH)
            window.release_button(control)

    def _wait(self):
        self._user.wait(self._dice.choice([0.05, 0.2, 0.6]))

    def _copy(self):
        self._user.clipboard = self._dice.choice(PASTES)

    def _wander_off(self):
        self._user.send("on_mouse_leave", 0, 0)
        self._user.send("on_deactivate")
        self._user.send("on_activate")

    def _drop(self):
        self._user.send("on_file_drop", 0, 0, [str(self._dice.choice(self._droppable))])

    def _close(self):
        self._user.send("on_close")

    def _resize(self):
        self._user.resize(*self._dice.choice(SIZES))
