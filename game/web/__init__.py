"""The game as a web page: making one, and what runs in it besides the screens."""
