"""Saves laying out again a part of the picture that is the same in most frames."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

from game.storage.preferences.languages import language
from game.ui.render.canvas import Canvas

_Paint = TypeVar("_Paint", bound=Callable[..., object])


def repeated(paint: _Paint) -> _Paint:
    """`paint` takes a canvas, and must depend only on its other arguments, which never mutate."""

    @wraps(paint)
    def repeat(canvas: Canvas, *values: object) -> object:
        key = (values, canvas.unit, canvas.origin, canvas.larger_text, language())
        quads, written, lines = canvas.quads, canvas.written, canvas.large.lines
        last = canvas.repeats.get(paint)
        if last and last[0] == key:
            _, result, same_quads, same_written, same_lines = last
            quads += same_quads
            written += same_written
            lines += same_lines
            return result
        quad, text, line = len(quads), len(written), len(lines)
        result = paint(canvas, *values)
        canvas.repeats[paint] = (key, result, quads[quad:], written[text:], lines[line:])
        return result

    return cast("_Paint", repeat)
