"""The screen on which a room is played, and its parts."""
