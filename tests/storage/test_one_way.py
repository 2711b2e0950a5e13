"""Files are opened only by the reader and the writer that are safe with anyone's folder."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
OPENING = re.compile(r"\.(read|write)_(bytes|text)\(|(?<![\w.])(?<!def )open\(|\.open\(\"|shutil\.")
ALLOWED = {
    "game/storage/reading.py",
    "game/storage/atomic.py",
    "game/art/sheets.py",  # The bundled art.
    "game/storage/preferences/catalogue.py",  # The bundled translations.
}


def test_no_other_code_opens_a_file():
    opening = {
        path.relative_to(ROOT).as_posix()
        for package in ("game", "editor")
        for path in (ROOT / package).rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
        if OPENING.search(line) and "os.devnull" not in line
    }
    assert opening == ALLOWED
