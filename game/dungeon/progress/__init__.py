"""What is stored between sessions: saves, best results, medals, ghosts and hints seen. Private."""
