"""Build assets/sheets from the pixel grids in assets/art. README.md gives the format."""

import json
import re
import sys
from pathlib import Path

import png
from PIL import Image

ASSETS = Path(__file__).resolve().parent

Palette = dict[str, bytes]
Animations = dict[str, list[Image.Image]]
Boxes = dict[str, list[list[int]]]

_HEADING = re.compile(r"\[(\w+)\](?: (copy|mirror|flip|turn) of (\w+))?")
_COLOUR = re.compile(r"(\S) ([0-9a-f]{6}(?:[0-9a-f]{2})?)(?: .*)?")
_TRANSPOSES = {
    "mirror": Image.Transpose.FLIP_LEFT_RIGHT,
    "flip": Image.Transpose.FLIP_TOP_BOTTOM,
    "turn": Image.Transpose.ROTATE_270,
}


class SourceError(Exception):
    """A mistake in a source file, and where it is."""


def read_palette(path: Path) -> Palette:
    palette: Palette = {}
    for place, line in _lines(path):
        colour = _COLOUR.fullmatch(line)
        if not colour or colour[1] in palette:
            raise SourceError(f"{place}: expected an unused character and a colour like ffc93c")
        palette[colour[1]] = bytes.fromhex(colour[2].ljust(8, "f"))
    return palette


def read_sheet(path: Path, palette: Palette) -> Animations:
    animations: Animations = {}
    for place, heading, rows in _sections(path):
        name, copy, original = heading.groups()
        if name in animations:
            raise SourceError(f"{place}: {name} is drawn twice")
        if not copy:
            animations[name] = _draw(place, rows, palette)
        elif original in animations and not rows:
            animations[name] = [
                frame if copy == "copy" else frame.transpose(_TRANSPOSES[copy])
                for frame in animations[original]
            ]
        else:
            raise SourceError(f"{place}: a copy needs {original} above it, and no rows of its own")
    if not animations:
        raise SourceError(f"{path.name}: no animations")
    return animations


def pack(animations: Animations) -> tuple[Image.Image, Boxes]:
    """One row for each animation, and the left, top, right and bottom of each frame."""
    width = max(len(frames) * frames[0].width for frames in animations.values())
    height = sum(frames[0].height for frames in animations.values())
    sheet = Image.new("RGBA", (width, height))
    boxes: Boxes = {}
    top = 0
    for name, frames in animations.items():
        boxes[name] = []
        for number, frame in enumerate(frames):
            left = number * frame.width
            sheet.paste(frame, (left, top))
            boxes[name].append([left, top, left + frame.width, top + frame.height])
        top += frames[0].height
    return sheet, boxes


def build(sources: Path, target: Path) -> None:
    palette = read_palette(sources / "palette.txt")
    # Everything is read first, so that a mistake never leaves half of the sheets rebuilt.
    sheets = {
        path.stem: pack(read_sheet(path, palette))
        for path in sorted(sources.glob("*.txt"))
        if path.stem != "palette"
    }
    target.mkdir(exist_ok=True)
    entries = []
    for stem, (sheet, boxes) in sheets.items():
        # Unlike Pillow, pypng leaves the rows unfiltered, so that Python reads them at once.
        with (target / f"{stem}.png").open("wb") as file:
            writer = png.Writer(*sheet.size, greyscale=False, alpha=True, compression=9)
            writer.write_array(file, sheet.tobytes())
        entries += [f'  "{stem}/{name}": {json.dumps(box)}' for name, box in boxes.items()]
    index = "{\n" + ",\n".join(entries) + "\n}\n"
    (target / "index.json").write_text(index, encoding="utf-8", newline="\n")


def _lines(path: Path) -> list[tuple[str, str]]:
    lines = enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), start=1)
    return [(f"{path.name}:{number}", line) for number, line in lines if line and line[0] != "#"]


def _sections(path: Path) -> list[tuple[str, re.Match[str], list[tuple[str, str]]]]:
    sections: list[tuple[str, re.Match[str], list[tuple[str, str]]]] = []
    for place, line in _lines(path):
        if heading := _HEADING.fullmatch(line):
            sections.append((place, heading, []))
        elif line.startswith("[") or not sections:
            raise SourceError(f"{place}: expected [name] or [name] mirror of other")
        else:
            sections[-1][2].append((place, line))
    return sections


def _draw(start: str, rows: list[tuple[str, str]], palette: Palette) -> list[Image.Image]:
    if not rows:
        raise SourceError(f"{start}: no rows follow this heading")
    first = rows[0][1].split()
    width = len(first[0])
    frames = [bytearray() for _ in first]
    for place, row in rows:
        if [len(part) for part in row.split()] != [width] * len(frames):
            raise SourceError(f"{place}: expected {len(frames)} frames of {width} pixels")
        for frame, part in zip(frames, row.split(), strict=True):
            if unknown := set(part) - set(palette):
                raise SourceError(f"{place}: {min(unknown)} is not in the palette")
            frame.extend(b"".join(palette[letter] for letter in part))
    return [Image.frombytes("RGBA", (width, len(rows)), bytes(frame)) for frame in frames]


if __name__ == "__main__":
    try:
        build(ASSETS / "art", ASSETS / "sheets")
    except SourceError as error:
        sys.exit(str(error))
