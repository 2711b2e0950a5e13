"""Rooms and campaign maps, as pictures."""
