"""Which effect goes with each event of the dungeon."""

from game.dungeon import events as happened
from game.dungeon.events import Event
from game.level.room import border_side

_EFFECTS: dict[type[Event], str] = {
    happened.Swung: "swing",
    happened.Struck: "hit",
    happened.Slain: "slain",
    happened.Hurt: "hurt",
    happened.Ignited: "ignite",
    happened.WoundUp: "windup",
    happened.Dived: "dive",
    happened.FirePassed: "fire_passed",
    happened.Healed: "heal",
    happened.ExitsOpened: "button",
    happened.Departed: "door",
    happened.Won: "win",
    happened.Died: "die",
}


def sounds_of(events: list[Event]) -> list[str]:
    """The effects for one tick's events, in order and each once."""
    return list(dict.fromkeys(map(_effect, events)))


def _effect(event: Event) -> str:
    if isinstance(event, happened.Departed) and border_side(event.exit) is None:
        return "stairs"
    return _EFFECTS[type(event)]
