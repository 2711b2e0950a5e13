"""Where the user's data folder is."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("INFAME_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("infame", appauthor=False)
