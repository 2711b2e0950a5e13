"""What the editor calls each verdict on a room or the campaign."""

from game.core.words import tr, trc


def verdict_word(verdict: str) -> str:
    return {
        "proved": trc("a room or a campaign", "proved"),
        "impossible": trc("a room or a campaign", "impossible"),
        "unproved": trc("a room or a campaign", "unproved"),
        "checking": trc("a room or a campaign", "checking"),
        "unchecked": trc("a room or a campaign", "unchecked"),
    }[verdict]


def still_checking(reason: str) -> str:
    """Why a short search failed, worded so that it is not taken for a verdict."""
    return tr("No verdict yet, as the bot is still trying. So far: {reason}", reason=reason)
