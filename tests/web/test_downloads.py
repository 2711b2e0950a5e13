"""The runtime's download and cache, against a registry on this computer."""

import gzip
import hashlib
import io
import socket
import tarfile

import pytest

from game.web import bytecode, downloads, runtime
from game.web.downloads import Download, ExportError, fetched
from game.web.zips import as_bytecode, unzipped, zipped
from tests.cli.test_commands import infame


def pinned(package, file, data):
    return Download(package, file, len(data), hashlib.sha256(data).hexdigest())


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, file in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(file)
            archive.addfile(entry, io.BytesIO(file))
    return data.getvalue()


LARGE = bytes(range(256)) * 1000
TARBALL = pinned("tool", "tool-1.tgz", LARGE)
WHEEL = pinned("library", "library-1.whl", b"a wheel")
REGISTRY = {
    "tool/-/tool-1.tgz": LARGE,
    "library/": b'<a href="../files/ab/library-1.whl#sha256=00">library-1.whl</a>',
    "files/ab/library-1.whl": b"a wheel",
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INFAME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def use_registry(monkeypatch):
    def use(address):
        monkeypatch.setenv("npm_config_registry", address)
        monkeypatch.setenv("UV_DEFAULT_INDEX", address)

    return use


@pytest.fixture
def registry(serve, use_registry):
    use_registry(serve(files := dict(REGISTRY)))
    return files


@pytest.fixture
def offline(use_registry):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_registry(f"http://ada:hunter2@127.0.0.1:{deaf.getsockname()[1]}/")
        yield


def test_a_package_is_fetched_once_with_progress(registry):
    shares = []
    assert fetched(TARBALL, lambda _, done: shares.append(done)) == LARGE
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 3
    assert fetched(WHEEL, lambda *_: None) == b"a wheel"
    registry.clear()
    assert fetched(TARBALL, pytest.fail) == LARGE


@pytest.mark.parametrize("sent", [LARGE[:-1], LARGE + b"x", LARGE[::-1]], ids=len)
def test_a_package_that_is_not_the_pinned_one_is_neither_used_nor_kept(registry, cache, sent):
    registry["tool/-/tool-1.tgz"] = sent
    with pytest.raises(ExportError, match=r"tool-1\.tgz arrived cut short or altered"):
        fetched(TARBALL, lambda *_: None)
    assert not cache.exists()


def test_a_damaged_copy_in_the_cache_is_fetched_again(registry, cache):
    cache.mkdir()
    (cache / TARBALL.file).write_bytes(LARGE[:100])
    assert fetched(TARBALL, lambda *_: None) == LARGE == (cache / TARBALL.file).read_bytes()


def test_the_registry_in_npm_s_settings_is_used(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_registry", "")
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / ".npmrc").write_text(f"fund=false\nregistry = {(address := serve({}))}\n")
    assert downloads._address(TARBALL) == f"{address}tool/-/tool-1.tgz"


def test_offline_the_message_says_what_to_do_and_nothing_is_written(offline, cache, tmp_path):
    result = infame("web", "-o", tmp_path / "page")
    assert result.exit_code == 1 and not (tmp_path / "page").exists()
    assert f"{downloads.PYODIDE.file}, which could not be downloaded" in result.stderr
    assert "Connect to the internet" in result.stderr and str(cache) in result.stderr
    assert "hunter2" not in result.output


def test_a_cache_that_cannot_be_written_is_named(small_runtime, cache):
    cache.write_text("a file")
    with pytest.raises(ExportError, match="Set INFAME_CACHE"):
        runtime.runtime_files(lambda *_: None)


@pytest.fixture
def small_runtime(registry, monkeypatch):
    stdlib = zipped({"os.py": b"name = 'posix'", "unittest/case.py": b""})
    scripts = dict.fromkeys(["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"], b"")
    tarball = tarred(scripts | {"python_stdlib.zip": stdlib})
    wheel = zipped({"msgspec/json.py": b"", "m.dist-info/licenses/LICENSE": b"BSD"})
    registry.update({"tool/-/tool-1.tgz": tarball, "files/ab/library-1.whl": wheel})
    monkeypatch.setattr(runtime, "PYODIDE", pinned("tool", TARBALL.file, tarball))
    monkeypatch.setattr(runtime, "MSGSPEC", pinned("library", WHEEL.file, wheel))
    monkeypatch.setattr(runtime, "game_files", lambda: {"game/rules.py": b"HEARTS = 5"})
    monkeypatch.setattr(runtime, "library_files", dict)


def stdlib_names():
    return list(unzipped(gzip.decompress(runtime.runtime_files(lambda *_: None)["stdlib.bin"])))


def test_with_no_node_the_page_has_sources_until_bytecode_can_be_made(small_runtime, monkeypatch):
    monkeypatch.setattr(bytecode, "PYODIDE_MAGIC", b"")
    monkeypatch.setenv("PATH", "")
    assert stdlib_names() == ["os.py"]
    monkeypatch.setattr(runtime, "compiled", lambda source, _: as_bytecode(source))
    assert stdlib_names() == ["os.pyc"]
    monkeypatch.setattr(runtime, "compiled", pytest.fail)
    assert stdlib_names() == ["os.pyc"]


def test_the_cache_does_not_grow_with_each_release(small_runtime, cache, monkeypatch):
    monkeypatch.setattr(runtime, "compiled", lambda *_: None)
    monkeypatch.setattr(runtime, "_KEPT_IN_CACHE", 4)
    for release in range(4):
        monkeypatch.setattr(runtime, "library_files", lambda n=release: {"new.py": b"%d" % n})
        game = gzip.decompress(runtime.runtime_files(lambda *_: None)["game.bin"])
        assert unzipped(game)["new.py"] == b"%d" % release
    assert len(list(cache.glob("*.page-part"))) == 4 and (cache / TARBALL.file).exists()
