"""Every patch to arcade and pyglet."""
