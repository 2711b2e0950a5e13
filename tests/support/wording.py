"""Finds text on the screen that does not fit its place, or that was left in English."""

from functools import cache
from unittest.mock import patch

from assets.build_languages import LANGUAGES, read
from game.storage.preferences.languages import ENGLISH, language
from game.ui.render import textures


def faults(user, first=0, own=()):
    """What is wrong with the screen's words, from the `first` line on.

    `own` are texts that may be cut short or scroll, such as a long path. Any text that holds one of
    them is let off.
    """
    canvas, lines, wraps = user.window.frame, [], {}
    text, wrap = canvas.text, canvas.wrap

    def note_text(whole, *args, **options):
        count = len(canvas.written)
        width = text(whole, *args, **options)
        if len(canvas.written) > count >= first:
            lines.append((whole, canvas.written[-1][0], len(canvas.quads) - 1))
        return width

    def note_wrap(whole, *args, **options):
        wraps.setdefault(whole, []).append(wrapped := wrap(whole, *args, **options))
        return wrapped

    canvas.repeats.clear()
    with patch.object(canvas, "text", note_text), patch.object(canvas, "wrap", note_wrap):
        user.screen.lay_out()
    shown = {whole for whole, _, _ in lines} | {""}
    found = [("cut short", whole) for whole, drawn, _ in lines if _is_cut(whole, drawn)]
    found += [("leaves its box", whole) for whole, _, at in lines if _leaves_box(canvas.quads, at)]
    for whole, tries in wraps.items():
        if any(each[0] in shown for each in tries) and not any(map(shown.issuperset, tries)):
            found.append(("loses its last lines", whole))
    found += [("in English", whole) for whole in (shown | set(wraps)) & _english(language())]
    found = [(fault, whole) for fault, whole in found if not any(part in whole for part in own)]
    return found + [("overlaps or leaves the window", each) for each in user.misfits(first)]


def _is_cut(whole, drawn):
    return len(drawn) != len(whole) or drawn.count(".") > whole.count(".")


def _leaves_box(quads, at):
    """Whether a line runs past either side of the last box that was drawn behind its middle."""
    line = quads[at]
    x, y = line.x + line.width / 2, line.y + line.height / 2
    for box in reversed(quads[:at]):
        is_box = box.texture is textures.blank() and not box.angle and box.height > line.height / 2
        if is_box and box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
            return line.x < box.x - 2 or line.x + line.width > box.x + box.width + 2
    return False


@cache
def _english(code):
    """The English sentences that this language never uses."""
    if code == ENGLISH:
        return set()
    messages = [m for m in read(LANGUAGES / f"{code}.po") if m.id and not m.pluralizable]
    return {m.id for m in messages} - {m.string for m in messages}
