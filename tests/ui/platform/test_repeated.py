from game.core.words import tr
from game.storage.preferences.languages import speaking
from game.ui.render.canvas import Canvas
from game.ui.render.repeated import repeated
from game.ui.widgets.styles import SMALL


def label(canvas, x):
    canvas.large.lines.append(tr("Settings"))
    return canvas.growing_text(tr("Settings"), (x, 10), SMALL)


def test_a_repeated_part_is_laid_out_once_and_again_whenever_its_picture_would_differ():
    canvas, calls = Canvas(), []
    again = repeated(lambda *values: calls.append(values) or label(*values))

    def frame(paint, unit, origin, x, larger, language):
        canvas.begin(unit, origin)
        canvas.larger_text = larger
        label(canvas, 100)
        with speaking(language):
            return paint(canvas, x), canvas.quads, canvas.written, canvas.large

    case = [4, (0, 0), 5, False, "en"]
    for place, value in enumerate([3, (7, 0), 6, True, "it", None]):
        assert frame(again, *case) == frame(again, *case) == frame(label, *case)
        assert len(calls) == place + 1
        case[place : place + 1] = [value]
