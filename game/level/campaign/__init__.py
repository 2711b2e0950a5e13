"""A whole campaign: loading it, where a player can get to, and its checks."""
