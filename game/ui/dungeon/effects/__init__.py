"""A room's animations and visual effects. None of them affects the rules."""
