import gc
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import click
import pytest

from game.cli.shared import needing_a_window
from game.ui.platform.desktop import host
from game.ui.platform.desktop.launch import NoWindowError

PROJECT = Path(__file__).parents[3]


def test_garbage_is_collected_once_the_window_opens(monkeypatch):
    monkeypatch.setattr(host, "DesktopHost", Mock())
    with needing_a_window():
        assert not gc.isenabled()
        host.open_window()
        assert gc.isenabled()


def test_garbage_is_collected_after_a_launch_that_fails():
    with pytest.raises(click.ClickException, match="no display"), needing_a_window():
        raise NoWindowError("There is no display.")
    assert gc.isenabled()


def test_the_editor_starts_without_the_games_screens():
    script = "import sys, editor.ui.screen; sys.exit('game.ui.dungeon.screens' in sys.modules)"
    assert not subprocess.run([sys.executable, "-c", script], cwd=PROJECT).returncode
