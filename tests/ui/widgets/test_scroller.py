from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

TRACK = Rect(0, 10, 2, 100)


def test_it_stays_within_the_list():
    scroller = Scroller()
    scroller.scroll(99)
    assert scroller.rows(20, 5) == range(15, 20)
    assert scroller.rows(3, 5) == range(3) and scroller.thumb(TRACK, 4) is None


def test_it_follows_a_row_once_and_can_then_be_scrolled_away():
    scroller = Scroller()
    assert scroller.rows(20, 5, follow=9) == range(5, 10)
    scroller.scroll(-5)
    assert scroller.rows(20, 5, follow=9) == range(5)
    assert scroller.rows(20, 5, follow=10) == range(6, 11)


def test_the_thumb_runs_the_length_of_its_track():
    scroller = Scroller()
    scroller.rows(20, 5)
    assert scroller.thumb(TRACK, 4) == Rect(0, 10, 2, 25)
    scroller.jump(1)
    assert scroller.thumb(TRACK, 40) == Rect(0, 70, 2, 40)
