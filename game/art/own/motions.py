"""Makes every animation of an actor or a tile out of one still frame."""

from game.art.filters import swapped
from game.art.picture import Picture, split
from game.core.cells import SIDE_NAMES
from game.core.colours import NIGHT, WHITE, Colour, brightness, mixed

Frames = tuple[Picture, ...]
_SIDES = {name: side for side, name in SIDE_NAMES.items()}
_MARGIN = 4
_OUTLINE = 40
"""Darker pixels are never tinted, so that the shape stays crisp."""
_RED: Colour = (242, 85, 74, 255)
_DITHER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def actor_frames(name: str, still: Picture) -> Frames:
    """`still` faces the side that `name` ends in, if it ends in one."""
    *words, last = name.split("_")
    action, (dx, dy) = ("_".join(words), _SIDES[last]) if last in _SIDES else (name, (0, 0))
    roomy = centred(still, still.width + 2 * _MARGIN, still.height + 2 * _MARGIN)
    match action:
        case "":  # A hop uses the second for its crouch.
            return still, _squashed(still, 1), _stepping(still, 0), _stepping(still, 1)
        case "idle":
            return still, _squashed(still, 1)
        case "attack":
            return tuple(_leaning(_moved(roomy, dx * n, dy * n), dx * n) for n in (2, 3, 1))
        case "hurt":
            reeling = _tinted(_squashed(roomy, 2), _RED, 0.5)
            return _moved(reeling, -1, 0), _moved(_tinted(roomy, _RED, 0.25), 1, 0), roomy
        case "windup" if dx or dy:
            return tuple(_tinted(_squashed(roomy, n), WHITE, n / 8) for n in range(4))
        case "windup":
            return _tinted(_squashed(roomy, -2), WHITE, 0.45), _squashed(roomy, -1)
        case "swell" | "leap":
            return _squashed(roomy, -2), _squashed(roomy, -4)
        case "death":
            height = _height(roomy)
            sinking = (_squashed(roomy, round(height * n / 8)) for n in (-1, 0, 1, 2, 3, 4, 5))
            return tuple(_tinted(frame, NIGHT, n / 14) for n, frame in enumerate(sinking))
    return roomy, _squashed(roomy, 1)


def tile_frames(state: str, still: Picture, flames: Frames) -> Frames:
    """No two states of a tile look alike, even without colour."""
    height = _height(still)
    match state:
        case "pressing":
            return tuple(_lowered(still, n / 5) for n in range(1, 6))
        case "pressed":
            return (_lowered(still, 1),)
        case "opening":
            return tuple(_thinned(still, kept) for kept in range(14, 2, -2))
        case "open" | "down":
            return (_faint(_squashed(still, height * 2 // 3)),)
        case "thrown":
            return (_lowered(mirrored(still), 0.6),)
        case "warning" | "waiting":
            return _squashed(still, height // 2), _squashed(still, height // 2 - 1)
        case "moving":
            return _squashed(still, height // 3), _squashed(still, height // 6)
        case "lit":
            return tuple(_aflame(_tinted(still, WHITE, 0.15), flame, 9) for flame in flames)
        case "burning":
            return tuple(_burnt(still, flames[n % len(flames)], n / 12) for n in range(12))
    return (still,)


def mirrored(frame: Picture) -> Picture:
    rows = (b"".join(reversed(split(row, 4))) for row in frame.rows)
    return Picture(frame.width, frame.height, b"".join(rows))


def centred(frame: Picture, width: int, height: int) -> Picture:
    """In the middle of a larger or a smaller frame."""
    left, top = (frame.width - width) // 2, (frame.height - height) // 2
    return frame.crop((left, top, left + width, top + height))


def _moved(frame: Picture, dx: int, dy: int) -> Picture:
    return frame.crop((-dx, -dy, frame.width - dx, frame.height - dy))


def _height(frame: Picture) -> int:
    _, top, _, bottom = frame.bounds() or (0, 0, 0, 0)
    return bottom - top


def _squashed(frame: Picture, by: int) -> Picture:
    """That many pixels shorter, or taller if negative, with its feet where they were."""
    _, top, _, bottom = frame.bounds() or (0, 0, *frame.size)
    height = max(1, bottom - top - by)
    if by == 1 and height > 2:  # Drop one row at the waist, which spares the face.
        waist = top + 2 * height // 3
        rows = [bytes(4 * frame.width), *frame.rows[:waist], *frame.rows[waist + 1 :]]
        return Picture(*frame.size, b"".join(rows))
    body = frame.crop((0, top, frame.width, bottom)).resized(frame.width, height)
    return Picture.filled(*frame.size).covered([(body, 0, bottom - height)])


def _stepping(frame: Picture, foot: int) -> Picture:
    """With the left or the right half of its lowest rows lifted."""
    left, top, right, bottom = frame.bounds() or (0, 0, *frame.size)
    middle, rows = 4 * ((left + right) // 2), list(frame.rows)
    below = [*rows[1:], bytes(4 * frame.width)]
    for y in range(max(top, bottom - 3), bottom):
        first, second = (rows[y], below[y]) if foot else (below[y], rows[y])
        rows[y] = first[:middle] + second[middle:]
    return Picture(*frame.size, b"".join(rows))


def _leaning(frame: Picture, by: int) -> Picture:
    """With its feet left that many pixels behind its head."""
    width, height = frame.size
    shifts = (round(by * y / height) for y in range(height))
    return Picture.grid([frame.crop((x, y, x + width, y + 1))] for y, x in enumerate(shifts))


def _tinted(frame: Picture, colour: Colour, share: float) -> Picture:
    def tint(pixel: bytes) -> bytes:
        old = pixel[0], pixel[1], pixel[2], pixel[3]
        return bytes(mixed(old, colour, share)) if brightness(old) > _OUTLINE else pixel

    return swapped(frame, {pixel: tint(pixel) for pixel in set(split(frame.data, 4))})


def _lowered(frame: Picture, share: float) -> Picture:
    return _tinted(_squashed(frame, round(share * _height(frame) / 3)), NIGHT, 0.45 * share)


def _faint(frame: Picture) -> Picture:
    return _tinted(frame, NIGHT, 0.3).with_alpha(bytes(alpha // 2 for alpha in frame.alpha))


def _thinned(frame: Picture, sixteenths: int) -> Picture:
    ranks = (_DITHER[y % 4 * 4 + x % 4] for y in range(frame.height) for x in range(frame.width))
    pairs = zip(frame.alpha, ranks, strict=True)
    return frame.with_alpha(bytes(alpha * (rank < sixteenths) for alpha, rank in pairs))


def _aflame(frame: Picture, flame: Picture, lift: int) -> Picture:
    tall = centred(frame, frame.width, 2 * flame.height)
    return tall.covered([(flame, 0, flame.height // 2 - lift)])


def _burnt(frame: Picture, flame: Picture, share: float) -> Picture:
    charred = _squashed(_tinted(frame, NIGHT, share), round(0.6 * share * _height(frame)))
    return _aflame(charred, flame, round(7 - 6 * share))
