"""Rooms and campaign maps, as Pillow images."""
