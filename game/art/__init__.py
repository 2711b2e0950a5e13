"""Sprite sheets and text, as pictures. It needs no window."""
