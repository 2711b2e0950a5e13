"""What is stored between sessions: saves, best results and the hints seen. Private."""
