"""Drawing: a screen lists quads on a canvas, which the host draws."""
