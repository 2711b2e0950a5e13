"""The buttons of a mouse, numbered as pyglet numbers them."""

LEFT, MIDDLE, RIGHT = 1, 2, 4
