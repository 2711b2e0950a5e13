"""Windows' shells hand over each argument as it was typed."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from editor.main import main as editor
from game.cli import terminal
from game.cli.main import main as game


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture(params=[game, editor], ids=["game", "editor"])
def received(request, tmp_path, monkeypatch):
    def parse_args(_, context, arguments):
        seen[:] = arguments
        context.exit()

    def run(*typed):
        monkeypatch.setattr(sys, "argv", ["infame", *typed])
        with pytest.raises(SystemExit):
            request.param()
        return seen

    seen = []
    monkeypatch.chdir(tmp_path)
    for name in ("mill 2.infame", "mill 3.infame", "mill [2].infame", "a.csv", "$ROOM.tmx", "~"):
        Path(name).touch()
    monkeypatch.setenv("ROOM", "a")
    monkeypatch.setattr(terminal, "sys", WindowsSys())
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(type(request.param), "parse_args", parse_args)
    return run


def test_a_name_is_that_file_whether_or_not_it_exists_yet(received):
    names = ["mill [2].infame", "mill [3].infame", "$ROOM.tmx", "$ROOM.csv", "~", "-", "", "*.png"]
    assert received(*names) == names


def test_wildcards_and_the_home_folder_are_expanded(received):
    assert received("*.csv", "mill [?].*") == ["a.csv", "mill [2].infame"]
    assert [Path(name) for name in received("~/new rooms")] == [Path.home() / "new rooms"]
