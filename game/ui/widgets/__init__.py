"""The parts that screens are built from. They know none of the games."""
