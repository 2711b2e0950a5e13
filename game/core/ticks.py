"""Game time, which is counted in ticks."""

TICKS_PER_SECOND = 60


def seconds(time: float) -> int:
    """That many seconds, in ticks."""
    return round(time * TICKS_PER_SECOND)


def per_second(speed: float) -> float:
    """A speed in tiles a second, as tiles a tick."""
    return speed / TICKS_PER_SECOND
