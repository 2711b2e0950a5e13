"""Files on disk: safe writes, text decoding, and what ships with the game. Private."""
