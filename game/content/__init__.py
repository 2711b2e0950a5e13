"""Tables of tiles, enemies and particles. Other code reads their fields, not their names."""
