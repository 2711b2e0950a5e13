"""The game's screens, and the hosts that show them. Private."""
