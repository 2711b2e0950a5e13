"""TrueType text in any script: a bundled font where it has the letters, else a system font."""

import unicodedata
from functools import lru_cache, partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from game.art.filters import white_image
from game.art.picture import Picture

_BUNDLED = "Liberation/"
_PLAINEST = f"{_BUNDLED}Liberation_Sans_Regular.ttf"
# Pillow finds these by name in the font folders of Linux, Windows and macOS.
_WIDE_FACES = (
    *("DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc"),
    *("NotoSansCJK-VF.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),
    *("segoeuib.ttf", "msyh.ttc", "YuGothB.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf"),
    # Not translated: they are names of files.
    *("seguisym.ttf", "Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    *("FreeSerif.ttf", "Symbola_hint.ttf", "unifont.otf"),
)
_NO_LETTER = "\U0010ffff"
_PROBE_SIZE = 16


def width(text: str, face: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, face, size))


def line(text: str, face: str, size: int) -> Picture:
    """In white, with its capitals centred from top to bottom."""
    capital = -round(_load(face, size, False).getbbox("H", anchor="ls")[1])
    margin = (size + 2) // 3 if text.isascii() else size // 2
    mask = Image.new("L", (round(width(text, face, size)) + 2, capital + 2 * margin))
    draw, x = ImageDraw.Draw(mask), 0.0
    for run, font in _runs(text, face, size):
        draw.text((x, margin + capital), run, fill=255, font=font, anchor="ls")
        x += font.getlength(run)
    return white_image(mask.width, mask.tobytes())


def needs_system_font(character: str) -> bool:
    return character.isprintable() and not _has(_PLAINEST, character)


def can_draw(text: str) -> bool:
    """Whether this computer has a font for every letter."""
    return all(_has(_face_of(_PLAINEST, c), c) for c in set(text) if needs_system_font(c))


def _runs(text: str, wanted: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    if text.isascii():
        return [(text, _load(wanted, size, False))]
    face_of = partial(_face_of, wanted)
    # Joined letters and right-to-left order only hold within one face, so one is tried first.
    for face in dict.fromkeys(map(face_of, text)):
        if all(_has(face, character) for character in text):
            return [(text, _load(face, size, True))]
    return [("".join(run), _load(face, size, True)) for face, run in groupby(text, face_of)]


@lru_cache(maxsize=8192)
def _face_of(wanted: str, character: str) -> str:
    script = unicodedata.name(character, "").partition(" ")[0].title()
    faces = (wanted, *_WIDE_FACES, f"NotoSans{script}-Regular.ttf")
    return next((face for face in faces if _has(face, character)), wanted)


@lru_cache(maxsize=32768)
def _has(face: str, character: str) -> bool:
    font = _probe(face)
    return font is not None and (
        character == " " or _shape(font, character) != _shape(font, _NO_LETTER)
    )


def _shape(font: ImageFont.FreeTypeFont, character: str) -> tuple[float, bytes]:
    return font.getlength(character), bytes(font.getmask(character))


@lru_cache(maxsize=256)
def _probe(face: str) -> ImageFont.FreeTypeFont | None:
    """None if the face is not installed. Shaping is off, as it puts a circle by a lone accent."""
    try:
        return _load(face, _PROBE_SIZE, False)
    except OSError:
        return None


@lru_cache(maxsize=128)
def _load(face: str, size: int, shaped: bool) -> ImageFont.FreeTypeFont:
    if face.startswith(_BUNDLED):
        # Found without importing arcade, so that pictures can be drawn with no display.
        arcade = find_spec("arcade")
        assert arcade and arcade.origin
        face = str(Path(arcade.origin).parent / "resources/system/fonts/ttf" / face)
    return ImageFont.truetype(face, size, layout_engine=None if shaped else ImageFont.Layout.BASIC)
