"""Which sound effect goes with each event of the dungeon."""

from game.content.tiles import Opener, Pickup
from game.dungeon.rules import events
from game.dungeon.rules.bodies import Attack
from game.dungeon.rules.room_state import RoomState
from game.level.room import border_side
from game.ui.dungeon.effects.room_effects import source_of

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
    events.Blocked: "block",
    events.Pierced: "hit",
    events.Landed: "bump",
    events.Shot: "spit",
    events.ArrowCut: "cut",
    events.ArrowStopped: "thunk",
    events.SpikesRose: "spikes",
    events.Taken: "gem",
    events.Lit: "kindle",
    events.Opened: "gate",
    events.PressedInVain: "refuse",
    events.Restarted: "spell",
}
_SIGNALS = {
    Attack.SHOT: "draw",
    Attack.CHARGE: "growl",
    Attack.VOLLEY: "gurgle",
    Attack.SLAM: "leap",
    Attack.LEAP: "leap",
    Attack.KINDLE: "leap",
}
_OPENINGS = {Opener.KEY: "unlock", Opener.FIRE: "crumble"}


def sounds_of(happened: list[events.Event], state: RoomState) -> list[str]:
    """The effects for one tick's events, in order and each once."""
    return list(dict.fromkeys(_special(e, state) or _EFFECTS[type(e)] for e in happened))


def _special(event: events.Event, state: RoomState) -> str | None:
    content = state.room.content
    match event:
        case events.Departed(door) if border_side(door) is None:
            return "stairs"
        case events.WoundUp(kind=kind) | events.Dived(kind=kind):
            if (enemy := source_of(event, state.enemies)) and enemy.kind == kind and enemy.signal:
                return _SIGNALS[enemy.signal.attack]
            if content.enemies[kind].recoils:
                return "growl" if isinstance(event, events.WoundUp) else "charge"
        case events.Slain(into_a_pit=True):
            return "fall"
        case events.Slain(kind=kind) if content.enemies[kind].seals_exits:
            return "dethroned"
        case events.Landed(slammed=True):
            return "slam"
        case events.Shot(kind=kind) if content.enemies[kind].shoots:
            return "shoot"
        case events.Taken(kind=kind) if content.tile_of(kind).pickup is Pickup.KEY:
            return "key"
        case events.Lit(kind=kind) if content.tile_of(kind).stays_lit:
            return "brazier"
        case events.Opened(kind=kind) if opener := content.tile_of(kind).opened_by:
            return _OPENINGS.get(opener)
    return None
