"""The files in the data folder that hold a player's progress."""
