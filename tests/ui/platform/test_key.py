from pyglet.window import key as pyglet_key
from pyglet.window import mouse as pyglet_mouse

from game.ui.platform import key, mouse


def test_every_key_has_the_name_that_pyglet_stored_in_the_settings():
    for symbol in (*range(0x10000), pyglet_key.user_key(0x1A)):
        assert key.symbol_string(symbol) == pyglet_key.symbol_string(symbol)


def test_the_constants_are_pyglets():
    for ours, theirs in ((key, pyglet_key), (mouse, pyglet_mouse)):
        shared = [name for name in vars(ours) if name.isupper() and hasattr(theirs, name)]
        assert shared
        assert [getattr(ours, n) for n in shared] == [getattr(theirs, n) for n in shared]
