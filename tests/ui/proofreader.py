"""Goes through a game's menus and collects what is wrong with their words."""

from game.core.words import tr
from game.ui.platform.device import Device
from tests.support.wording import faults


class Proofreader:
    def __init__(self, user):
        self.user, self.found = user, set()

    def look(self, *own):
        """At each row of the menu, as each has its note, with each kind of controls.

        Then once more in larger text.
        """
        screen, window = self.user.screen, self.user.window
        chosen, rows = screen.chosen, len(screen.choices()) or 1
        for window.device in reversed(Device):
            for screen.chosen in range(rows):
                self.found.update(faults(self.user, own=own))
        screen.chosen, canvas = chosen, window.frame
        if not canvas.larger_text:
            canvas.larger_text = True
            self.found.update(("in larger text", *each) for each in faults(self.user, own=own))
            canvas.larger_text = False

    def choose(self, label, *own):
        """The row that has this label in English."""
        screen = self.user.screen
        screen.chosen = [choice.label for choice in screen.choices()].index(tr(label))
        self.user.press("Enter")
        self.look(*own)

    def press(self, *keys):
        for key in keys:
            self.user.press(key)
            self.look()
