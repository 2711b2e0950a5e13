"""The screens of Labirint Legends."""
