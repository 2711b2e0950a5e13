"""The quiz: its rules, its two files and its terminal game. Private."""
