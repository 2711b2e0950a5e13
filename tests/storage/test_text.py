import codecs
from types import SimpleNamespace

import pytest

from game.storage.text import UnreadableError, decode, to_text

WORDS = "Zoë said \u201cpiù\u201d"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_accents_and_curly_quotes_are_read(encoding):
    assert decode(f"{WORDS}\r\n".encode(encoding)) == f"{WORDS}\n"


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE])
def test_an_empty_file_is_empty_text_and_logs_nothing(data, caplog):
    assert (decode(data), to_text(data)[0], caplog.records) == ("", "", [])


def test_a_terminals_encoding_comes_after_utf_8_and_before_windows_1252():
    assert [to_text("Zoë".encode(sent), "cp850")[0] for sent in ("utf-8", "cp850")] == ["Zoë"] * 2


def test_neither_an_installed_detector_nor_a_declaration_changes_the_result(monkeypatch):
    detector = SimpleNamespace(detect=lambda _: {"encoding": "cp1251"})
    monkeypatch.setattr("bs4.dammit.chardet_module", detector)
    assert decode(b"Zo\xeb") == "Zoë" and to_text(b"\xeb\x81")[0] == "ë\x81"
    for data in (b"\xeb\x81", b'<?xml version="1.0" encoding="cp1251"?>\xeb\x81'):
        with pytest.raises(UnreadableError, match="not text"):
            decode(data)
