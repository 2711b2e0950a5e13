"""Harder and easier variations of a room: proposed by rules of thumb, and judged by the bot."""
