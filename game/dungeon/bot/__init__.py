"""A player made of code, and what it can tell a designer. Private."""
