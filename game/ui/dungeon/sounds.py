"""Which sound effect goes with each event of the dungeon."""

from game.content.enemies import ENEMIES
from game.dungeon import events
from game.level.room import border_side

_EFFECTS: dict[type[events.Event], str] = {
    events.Swung: "swing",
    events.Struck: "hit",
    events.Slain: "slain",
    events.Hurt: "hurt",
    events.Ignited: "ignite",
    events.WoundUp: "windup",
    events.Dived: "dive",
    events.FirePassed: "fire_passed",
    events.Healed: "heal",
    events.ExitsOpened: "button",
    events.Departed: "door",
    events.Won: "win",
    events.Died: "die",
}


def sounds_of(happened: list[events.Event]) -> list[str]:
    """The effects for one tick's events, in order and each once."""
    return list(dict.fromkeys(map(_effect, happened)))


def _effect(event: events.Event) -> str:
    if isinstance(event, events.Departed) and border_side(event.exit) is None:
        return "stairs"
    if isinstance(event, events.WoundUp | events.Dived) and ENEMIES[event.kind].recoils:
        return "growl" if isinstance(event, events.WoundUp) else "charge"
    return _EFFECTS[type(event)]
