"""The dungeon: its rules, the bot, replays and a player's progress. Private."""
