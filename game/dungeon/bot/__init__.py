"""A bot that plays rooms, to prove that they can be beaten and to rate them. Private."""
