"""Campaigns' own content, from TOML or from dice."""

import random

from game.content.content import BUILT_IN
from game.content.declarations import Declaration, Declarations, Kind
from game.content.own.declaring import declare, parents
from game.content.own.settings import Type, settings_for
from game.core.png_files import encode
from game.level.formats.manifest_file import parse_manifest

# No two of its quarters are alike, and its edge is clear.
FIGURE = encode(
    16,
    16,
    b"".join(
        bytes((16 * x, 16 * y, 200, 255 * (1 < x < 13 and 1 < y < 15)))
        for y in range(16)
        for x in range(16)
    ),
)


def declared(text, pictures=None):
    manifest, problems = parse_manifest(text)
    assert not problems
    return manifest.with_own(manifest.own.with_pictures(pictures or {})).content


def one_like_each(settings):
    """X and its code for each built-in row. `settings(kind, row)` gives the rest of its table."""
    entries = tuple(
        Declaration(kind, f"X{code}", (("like", code), *settings(kind, row).items()))
        for kind in (Kind.ENEMY, Kind.TILE, Kind.THEME)
        for code, row in parents(kind, BUILT_IN).items()
    )
    return Declarations(entries)


def random_content(seed):
    """Each figure is as often at either end of its range as between them."""
    dice = random.Random(seed)

    def value(setting):
        if setting.type is Type.FLAG:
            return dice.random() < 0.2
        between = dice.uniform(setting.least, setting.most)
        between = round(between / setting.step) * setting.step if setting.stepped else between
        return dice.choice((setting.least, between, setting.most))

    def figures(kind, row):
        return {each.key: value(each) for each in settings_for(kind, row) if each.figure}

    content = declare(one_like_each(figures))
    assert not content.faults
    return content
