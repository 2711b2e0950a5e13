"""The `infame` command. Only the commands that open a window import arcade, and only then."""
