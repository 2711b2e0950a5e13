"""Lettering for any script: the bundled face where it has the letters, else one of the system's."""

import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from game.art.lettering import BOLD

# Pillow finds these by name in the font folders of Linux, Windows and macOS.
_WIDE_FACES = (
    *("DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc"),
    *("NotoSansCJK-VF.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),
    *("segoeuib.ttf", "msyh.ttc", "YuGothB.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf"),
    *("seguisym.ttf", "Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    *("FreeSerif.ttf", "Symbola_hint.ttf", "unifont.otf"),
)
_NO_LETTER = "\U0010ffff"
_PROBE_SIZE = 16


@lru_cache(maxsize=8192)
def advance(character: str, size: int) -> float:
    return _load(_face_of(character), size).getlength(character)


def letter(text: str, size: int) -> Image.Image:
    """One line in white, to be tinted. Its capitals are centred from top to bottom."""
    runs = [(run, _load(face, size)) for face, run in _runs(text)]
    capital, margin = round(size * 0.7), size // 2
    length = sum(font.getlength(run) for run, font in runs)
    mask = Image.new("L", (round(length) + 2, capital + 2 * margin))
    draw, x = ImageDraw.Draw(mask), 1.0
    for run, font in runs:
        draw.text((x, margin + capital), run, fill=255, font=font, anchor="ls")
        x += font.getlength(run)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


def _runs(text: str) -> list[tuple[str, str]]:
    # Joined letters and right-to-left order only hold within one face, so one is tried first.
    for face in dict.fromkeys(map(_face_of, text)):
        if all(_has(face, character) for character in text):
            return [(face, text)]
    return [(face, "".join(run)) for face, run in groupby(text, _face_of)]


@cache
def _face_of(character: str) -> str:
    script = unicodedata.name(character, "").partition(" ")[0].title()
    faces = (BOLD, *_WIDE_FACES, f"NotoSans{script}-Regular.ttf")
    return next((face for face in faces if _has(face, character)), BOLD)


@cache
def _has(face: str, character: str) -> bool:
    font = _probe(face)
    return font is not None and (
        character == " " or _ink(font, character) != _ink(font, _NO_LETTER)
    )


def _ink(font: ImageFont.FreeTypeFont, character: str) -> tuple[float, bytes]:
    return font.getlength(character), bytes(font.getmask(character))


@cache
def _probe(face: str) -> ImageFont.FreeTypeFont | None:
    """None if it is not installed. Unshaped, or a lone accent would gain a dotted circle."""
    try:
        return _load(face, _PROBE_SIZE).font_variant(layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


@lru_cache(maxsize=64)
def _load(face: str, size: int) -> ImageFont.FreeTypeFont:
    if face == BOLD:
        face = str(distribution("arcade").locate_file(f"arcade/resources/system/fonts/ttf/{face}"))
    return ImageFont.truetype(face, size)
