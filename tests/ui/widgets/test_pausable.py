from game.ui.widgets.menu import Choice
from game.ui.widgets.pausable import PausableScreen


class Stopwatch(PausableScreen):
    frames, last = 0, None

    def menu(self):
        return [Choice("Resume", self.on_escape)]

    def advance(self, delta_time):
        self.frames += 1

    def on_play_control(self, control):
        self.last = control

    def paint(self):
        self.paint_menu(60)


def test_a_pause_stops_the_game_and_gives_its_controls_to_the_menu(user):
    (screen := Stopwatch()).show()
    user.hold("Right")
    user.wait(1)
    user.press("Esc", "Left")
    user.wait(1)
    assert (screen.frames, screen.last, user.reads()) == (60, "right", "Resume")
    user.press("Enter")
    assert not screen.paused and "right" not in screen.held and not user.reads()


def test_losing_the_focus_pauses_and_never_resumes(user):
    (screen := Stopwatch()).show()
    for _ in range(2):
        user.send("on_deactivate")
        assert screen.paused
