"""Sprite sheets and text, as Pillow images. It needs no window."""
