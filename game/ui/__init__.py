"""All of the game that touches arcade. Private."""
