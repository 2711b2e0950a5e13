"""Each JSON store in the data folder: its released sample, its file, and how it is read."""

from game.dungeon.progress.bests import best_depth
from game.dungeon.progress.hints import stored_hints
from game.dungeon.progress.saves import latest_save
from game.storage.recent import recent_folders
from game.storage.settings import stored_settings

STORES = [
    ("settings-1.json", "settings.json", lambda report: stored_settings(report).read()),
    ("hints-1.json", "hints.json", lambda report: stored_hints(report).read()),
    ("bests-1.json", "bests.json", lambda report: best_depth("classic", report)),
    ("recent-1.json", "recent.json", recent_folders),
    ("save-1.json", "saves/bundled.json", latest_save),
]
