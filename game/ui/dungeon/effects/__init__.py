"""What the stage shows beyond the bare state of a room. None of it reaches the rules."""
