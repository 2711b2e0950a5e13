"""Replays, stored as a run's start and its inputs. Private, except for the file format."""
