import sys
from pathlib import Path

from editor.main import _default_folder


def test_a_double_clicked_build_keeps_new_work_outside_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(Path.cwd() / "infame-editor"))
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: Path("Documents"))
    assert _default_folder() == Path("Documents/infame/my-campaign")
    Path("my-campaign").mkdir()
    assert _default_folder() == Path("my-campaign")
