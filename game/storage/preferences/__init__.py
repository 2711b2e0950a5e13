"""What the user has chosen: settings, the language, a nickname and recent campaigns."""
