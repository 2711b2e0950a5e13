"""ZIP files in memory. It imports nothing of the game, so a bare Pyodide can run it."""

import io
import marshal
import zipfile
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER

_UNCHECKED = b"\1" + bytes(11)  # The rest of the header of a .pyc that has no source beside it.


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    """The same files give the same bytes: no dates and no owners."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, file in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # A plain Unix file.
            archive.writestr(entry, file, method)
    return data.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    """Only for a ZIP that is trusted, as it has no limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def as_bytecode(data: bytes) -> bytes:
    """The same ZIP with each module compiled, with no docstrings, for the running Python."""
    files = unzipped(data)
    for name in [name for name in files if name.endswith(".py")]:
        code = compile(files.pop(name), name, "exec", dont_inherit=True, optimize=2)
        files[f"{name}c"] = MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
    return zipped(files)
