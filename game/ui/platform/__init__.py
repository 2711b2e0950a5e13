"""The window, input devices and sound, with every patch to pyglet."""
