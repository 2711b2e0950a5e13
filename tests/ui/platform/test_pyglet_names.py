"""A private name that pyglet drops would otherwise be silence, or a crash on another system."""

import ast
from pathlib import Path

import pytest

import game.ui.platform
from tests.support.pyglet_source import source_of

RELIED_ON = {
    "pyglet.app.cocoa": {"_AppDelegate_Implementation", "_AppDelegate", "NSApp"},
    "pyglet.input.linux.evdev": {"_create_controller", "EvdevDevice"},
    "pyglet.media.drivers": {"_delete_audio_driver"},
    "pyglet.media.drivers.base": {"work", "get_audio_time_diff", "clear", "stop"},
    "pyglet.media.drivers.silent.adaptation": {"SilentDriver"},
    "pyglet.media.player": {"_audio_player", "_create_audio_player"},
    "pyglet.window": {"_file_drops", "NoSuchDisplayException"},
    "pyglet.window.xlib": {"_clipboard_str", "_event_text_symbol", "_window", "_x_ic"}
    | {"dispatch_platform_event", "get_single_property", "pressed_keys", "_x_display"},
}


def names(path):
    """Those that a file defines, and the attributes that it reads."""
    defined, read = set(), set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                defined.add(name)
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
                defined.add(name)
            case ast.Attribute(_, name) | ast.Call(
                ast.Name("getattr"), [_, ast.Constant(name), *_]
            ):
                read.add(name)
    return defined, read


@pytest.mark.parametrize("module", RELIED_ON)
def test_pyglet_still_has_the_names(module):
    assert not RELIED_ON[module] - names(source_of(module))[0]


def test_no_private_name_is_missing_from_the_list():
    listed = {"_replace"}.union(*RELIED_ON.values())  # A named tuple's.
    for path in Path(game.ui.platform.__file__).parent.rglob("*.py"):
        defined, read = names(path)
        foreign = {name for name in read - defined if name[0] == "_" and name[-1] != "_"}
        assert not foreign - listed, path.name


@pytest.mark.parametrize("system", ["xlib", "win32", "cocoa"])
def test_the_window_takes_no_private_name_of_pyglets_by_accident(system):
    folder = Path(game.ui.platform.__file__).parent / "desktop"
    ours = names(folder / "host.py")[0] | names(folder / "patches" / "patched_window.py")[0]
    theirs = names(source_of("pyglet.window"))[0] | names(source_of(f"pyglet.window.{system}"))[0]
    shared = {name for name in ours & theirs if name[0] == "_" and name[-1] != "_"}
    assert not shared - set().union(*RELIED_ON.values())
