"""Checks a picture against the limits, without decoding its pixels."""

from game.content.declarations import Declarations, Unread, picture_path
from game.content.faults import WrongError, shortened
from game.core.png_files import PngError, check_pixels, size_of
from game.core.sheets import SheetLayout
from game.core.words import mark

MOST_PICTURES = 100
LONGEST_PICTURE = 256 * 1024
ALL_PICTURES = 4 * 1024 * 1024
"""Both in bytes."""
FRAME = (16, 16)

_UNREAD = {
    None: mark('There is no file "{path}". Put it in the campaign\'s folder, or correct picture.'),
    Unread.OUTSIDE: mark(
        '"{path}" is a link that leads out of the campaign\'s folder. Put the file itself there.'
    ),
    Unread.TOO_LONG: mark('"{path}" is over {each} KiB. Save it again, with no extra data.'),
    Unread.TOO_MANY: mark(
        '"{path}" is past the limit of {count} pictures and {total} MiB. Use fewer pictures.'
    ),
    Unread.UNREADABLE: mark('"{path}" cannot be read. Check that it is a file that you may open.'),
}
_BAD_PATH = mark(
    '"{path}" is not the path of a PNG file inside the campaign\'s folder. '
    'Put the file there, and write as in: picture = "art/wolf.png"'
)
_WRONG_SIZE = mark(
    '"{path}" is {width} by {height} pixels. Make it 16 by 16 for one frame, '
    "or {wide} by {high} for a whole sheet."
)
_DAMAGED = mark('"{path}" is damaged, or is no PNG file. Export it again as PNG.')


def usable_picture(written: str, own: Declarations, layout: SheetLayout) -> bytes:
    """The bytes of the file that a setting names. Raises `WrongError`."""
    if (path := picture_path(written)) is None:
        raise WrongError(_BAD_PATH, path=shortened(written))
    return checked(dict(own.pictures).get(path), path, layout)


def checked(data: bytes | Unread | None, path: str, layout: SheetLayout) -> bytes:
    """`data`, if it is one frame or a whole sheet. Raises `WrongError`, which names `path`."""
    path = shortened(path)
    if isinstance(data, bytes) and len(data) > LONGEST_PICTURE:
        data = Unread.TOO_LONG
    if not isinstance(data, bytes):
        each, total = LONGEST_PICTURE >> 10, ALL_PICTURES >> 20
        raise WrongError(_UNREAD[data], path=path, each=each, count=MOST_PICTURES, total=total)
    try:
        if (size := size_of(data)) not in (FRAME, layout.size):
            (width, height), (wide, high) = size, layout.size
            raise WrongError(
                _WRONG_SIZE, path=path, width=width, height=height, wide=wide, high=high
            )
        check_pixels(data)
    except PngError:
        raise WrongError(_DAMAGED, path=path) from None
    return data
