"""Runs kept as their start and their inputs. Private, except for the file format."""
