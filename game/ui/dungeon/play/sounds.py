"""Chooses the dungeon's music, and the sound effect for each event."""

from game.content.attacks import Attack
from game.dungeon.rules import events
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.room import border_side
from game.ui.dungeon.effects.room_effects import dash_comes_back, is_a_pounce, source_of

_EFFECTS: dict[type[events.Event], str] = {
    events.Swung: "swing",
    events.Struck: "hit",
    events.Hurt: "hurt",
    events.Ignited: "ignite",
    events.FirePassed: "fire_passed",
    events.Healed: "heal",
    events.ExitsOpened: "button",
    events.Departed: "door",
    events.Won: "win",
    events.Died: "die",
    events.Blocked: "block",
    events.Feinted: "feint",
    events.Dodged: "dash",
    events.Turning: "turn",
    events.Pierced: "hit",
    events.Landed: "bump",
    events.ArrowCut: "cut",
    events.ArrowStopped: "thunk",
    events.SpikesRose: "spikes",
    events.Taken: "gem",
    events.Opened: "gate",
    events.PressedInVain: "refuse",
    events.Restarted: "spell",
    events.Read: "read",
    events.Rested: "rest",
    events.Thrown: "switch",
    events.BlocksMoved: "blocks",
    events.Dashed: "dash",
}
"""The usual sounds. A row, or the way that the event happened, may give another."""


def music_of(world: World, with_enemies: bool = True) -> str:
    """The music of the first living enemy that has any, or else that of the room's theme."""
    state = world.room_state
    theme = state.room.content.themes[world.campaign.manifest.theme_of(world.number)]
    tunes = (enemy.type.music for enemy in state.enemies if with_enemies)
    return next(filter(None, tunes), theme.music)


def sounds_of(happened: list[events.Event], state: RoomState) -> list[str]:
    """The effects for one tick's events, in order and each once."""
    sounds = dict.fromkeys(_special(e, state) or _EFFECTS[type(e)] for e in happened)
    return [*sounds, "dash_ready"] if dash_comes_back(state.player) else [*sounds]


def _special(event: events.Event, state: RoomState) -> str | None:
    content = state.room.content
    match event:
        case events.Departed(door) if border_side(door) is None:
            return "stairs"
        case events.WoundUp() if is_a_pounce(event, state.enemies):
            return "shriek"
        case events.WoundUp(kind=kind) | events.Dived(kind=kind):
            sounds, enemy = content.enemies[kind].sounds, source_of(event, state.enemies)
            match enemy.signal.attack if enemy and enemy.kind == kind and enemy.signal else None:
                case Attack.VOLLEY:
                    return sounds.volley
                case Attack.SLAM | Attack.LEAP | Attack.KINDLE:
                    return sounds.leap
            return sounds.wind_up if isinstance(event, events.WoundUp) else sounds.dive
        case events.Slain(kind=kind, into_a_pit=fell):
            return "fall" if fell else content.enemies[kind].sounds.slain
        case events.Landed(slammed=True):
            return "slam"
        case events.Shot(kind=kind):
            return content.enemies[kind].projectile.sound
        case events.Lit(kind=kind):
            return content.tile_of(kind).lit_sound
        case events.Taken(kind=kind) | events.Opened(kind=kind):
            return content.tile_of(kind).sound
    return None
