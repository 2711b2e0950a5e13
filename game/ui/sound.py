"""Effects and music, on whatever audio device there is."""

EFFECTS = frozenset(
    {"move", "select", "back", "refuse"}
    | {"swing", "hit", "slain", "hurt", "ignite", "fire_passed", "heal"}
    | {"button", "door", "stairs", "windup", "dive", "win", "die"}
    | {"step", "bump", "coin", "chest", "spell", "slip", "bomb", "clash"}
    | {"right", "wrong"}
)
MUSIC = frozenset({"dungeon", "hall"})


class Speaker:
    def play(self, name: str) -> None:
        if name not in EFFECTS:
            raise ValueError(f"there is no effect called {name!r}")

    def play_music(self, name: str | None) -> None:
        if name is not None and name not in MUSIC:
            raise ValueError(f"there is no music called {name!r}")

    def set_volumes(self, effects: float, music: float) -> None:
        pass

    def close(self) -> None:
        pass
