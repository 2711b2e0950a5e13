"""Drawing: a screen lists quads on a canvas, and the renderer draws those that changed."""
