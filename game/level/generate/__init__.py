"""Rooms made from a seed."""
