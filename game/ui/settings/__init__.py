"""The settings screens, which the title screen and a paused dungeon both open."""
