"""Files in a campaign that look meant as a room or as its settings, but are not read."""

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from game.core.words import tr
from game.level.formats.level_file import file_name, level_number
from game.level.formats.manifest_file import find_manifest
from game.level.manifest import MANIFEST
from game.level.problems import Problem
from game.level.tokens import LAST_LEVEL

_ROOM = re.compile(r"level[ _-]?0*([0-9]{1,4})(?![0-9])", re.IGNORECASE)
_TILED = (".tmx", ".tmj", ".json", ".xml")
_SHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".fods", ".numbers", ".txt", ".tsv", ".rtf")
_CSV_ENDINGS = (".csv", ".csv.txt", ".cvs", ".csv ")
_SETTINGS_IN_TOML = re.compile(r"camp.*\.toml(\.txt|\.rtf| )?")
_SETTINGS_OTHERWISE = re.compile(r"campaign(\.(txt|rtf|tml|tmol|ini|cfg|ya?ml|json))?")


def looks_like_a_room(name: str) -> bool:
    return bool(_ROOM.match(name)) and name.lower().endswith((*_CSV_ENDINGS, *_TILED, *_SHEETS))


def misnamed_files(
    paths: list[Path], taken: Container[int], guess_number: Callable[[Path], int]
) -> Iterator[Problem]:
    """`taken` has the level numbers in use. `guess_number` numbers a CSV whose name has none."""
    free = [number for number in range(LAST_LEVEL + 2) if number not in taken]
    has_settings = find_manifest(paths) is not None
    for path in paths:
        if level_number(path) is not None or path.name.startswith((".", "~$")):
            continue
        why = _as_settings(path, has_settings) or _as_room(path, free, guess_number)
        if why and not os.path.isdir(path):
            if len(path.suffixes) > 1 and path.suffixes[-2].lower() in (".csv", ".toml"):
                why += " " + tr("Your file manager may hide the last {suffix}.", suffix=path.suffix)
            yield Problem("misnamed-file", why)


def _as_settings(path: Path, has_settings: bool) -> str | None:
    name = path.name.lower()
    # Beside real settings, a file such as campaign.txt is more likely notes.
    meant = _SETTINGS_IN_TOML.fullmatch(name) or (
        not has_settings and _SETTINGS_OTHERWISE.fullmatch(name)
    )
    if name == MANIFEST or not meant:
        return None
    cause = tr("The settings in {name} are ignored under that name.", name=path.name)
    if has_settings:
        remedy = tr("Move them into {name}, or remove the file.", name=MANIFEST)
    elif name.endswith((".rtf", ".json", ".yaml", ".yml")):
        remedy = tr("Write them as plain TOML in {name}.", name=MANIFEST)
    else:
        remedy = tr("Rename it {name}.", name=MANIFEST)
    return f"{cause} {remedy}"


def _as_room(path: Path, free: list[int], guess_number: Callable[[Path], int]) -> str | None:
    name, named = path.name.lower(), _ROOM.match(path.name)
    if name.endswith(_CSV_ENDINGS) or _ROOM.fullmatch(name):
        meant = int(named[1]) if named else guess_number(path)
        return _under_another_name(path, meant, free[bisect_left(free, meant)])
    if not (named and looks_like_a_room(name)):
        return None
    number = int(named[1])
    if free[bisect_left(free, number)] != number:  # That room exists, so this is its source.
        return None
    cause = tr("{name} is not played in that format.", name=path.name)
    if name.endswith(_TILED):
        remedy = tr("Use infame convert to make {name}.", name=file_name(number))
    else:
        remedy = tr("Save it as CSV in {name}.", name=file_name(number))
    return f"{cause} {remedy}"


def _under_another_name(path: Path, meant: int, number: int) -> str:
    cause = tr("{name} is not played under that name.", name=path.name)
    if number == meant:
        remedy = tr("Rename it {name}.", name=file_name(number))
    else:
        remedy = tr(
            "Rename it {name}, as there is already a {taken}.",
            name=file_name(number),
            taken=file_name(meant),
        )
    return f"{cause} {remedy}"
