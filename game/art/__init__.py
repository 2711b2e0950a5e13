"""Pictures of rooms and of what is in them, as Pillow images. Private, and needs no window."""
