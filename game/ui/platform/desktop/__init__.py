"""The desktop's window, input devices and sound: arcade, and every patch to pyglet."""
