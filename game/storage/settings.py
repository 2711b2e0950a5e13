"""The player's settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from game.dungeon.tuning import FULL_HEALTH
from game.storage.home import Record, home
from game.storage.json_store import JsonStore, Report, typed, whole
from game.storage.nickname import clean_nickname

LOUDEST = 10
Keys = Mapping[str, tuple[str, str]]
"""The two keys of each control, by pyglet's names for them. An empty name is no key."""
USUAL_KEYS: Keys = {
    "up": ("UP", "W"),
    "down": ("DOWN", "S"),
    "left": ("LEFT", "A"),
    "right": ("RIGHT", "D"),
    "attack": ("SPACE", ""),
}


@dataclass(frozen=True)
class Settings:
    difficulty: str = "normal"
    effects: int = 8
    music: int = 5
    full_screen: bool = False
    shake: bool = True
    flashes: bool = True
    hints: bool = True
    nickname: str = ""
    keys: Keys = field(default_factory=lambda: USUAL_KEYS)


def rebound(keys: Keys, control: str, slot: int, name: str) -> Keys:
    """A key that was in use elsewhere changes places with the one that it replaces."""
    ousted = keys[control][slot]

    def key_in(other: str, place: int) -> str:
        if (other, place) == (control, slot):
            return name
        return ousted if name and keys[other][place] == name else keys[other][place]

    changed = {other: (key_in(other, 0), key_in(other, 1)) for other in keys}
    if bare := [other for other, pair in changed.items() if not any(pair)]:
        raise ValueError(f"That would leave {bare[0]} with no key.")
    return changed


def stored_settings(report: Report) -> JsonStore[Settings]:
    return JsonStore(home() / "settings.json", 1, _decode, asdict, report)


def _decode(record: Record) -> Settings:
    """A setting that is absent has its usual value, so that releases can add more."""
    usual = asdict(Settings())
    record = usual | record
    told = {name: typed(record, name, type(value)) for name, value in usual.items()}
    settings = Settings(**told)
    if settings.difficulty not in FULL_HEALTH:
        raise ValueError(f'"difficulty" must be {" or ".join(FULL_HEALTH)}')
    for volume in ("effects", "music"):
        whole(record, volume, 0, LOUDEST)
    keys = {}
    for control, usual_pair in USUAL_KEYS.items():
        first, second = settings.keys.get(control, usual_pair)
        if type(first) is not str or type(second) is not str or not first + second:
            raise ValueError(f'"{control}" must be the names of two keys')
        keys[control] = (first, second)
    nickname = settings.nickname and clean_nickname(settings.nickname)
    return replace(settings, keys=keys, nickname=nickname)
