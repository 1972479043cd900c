"""Packing staged files into a site that any static host can serve.

The service worker fetches each file once, as a part: a gzip file that is named for its content. So the host need not
compress anything or know any type, a host's cache cannot mix two releases, and an update fetches only what changed.
"""

import gzip
import hashlib
import json
import shutil
from itertools import accumulate, pairwise
from pathlib import Path

from scorekeeper.web.common.media_types import MEDIA_TYPES

# The app's own kinds of file, and those that only the tablet's shell has.
_TYPES = MEDIA_TYPES | {
    ".html": "text/html; charset=utf-8",
    ".mjs": "text/javascript",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
# Which bundle has each of Python's files: the first that fits. Most releases change only one of them.
_BUNDLES = {"scorekeeper": ("app/scorekeeper/", "app/compiled-templates/"), "libraries": ("app/",), "stdlib": ("",)}
_SERVICE_WORKER = "service-worker.js"


def publish(staged: Path, site: Path) -> None:
    files = _files_in(staged / "site")
    service_worker = files.pop(_SERVICE_WORKER)
    code = _files_in(staged / "code")
    for bundle, folders in _BUNDLES.items():
        held = {name: code.pop(name) for name in list(code) if name.startswith(folders)}
        files[f"python/{bundle}.bundle"] = _bundle(held)
    files["release.txt"] = _digest(" ".join(map(_digest, files.values())).encode()).encode()

    # A first visit has no service worker yet, so the shell's own files must be on the host as they are.
    shutil.copytree(staged / "site", site, ignore=shutil.ignore_patterns("python", "worker", "js"), dirs_exist_ok=True)
    (site / "parts").mkdir(exist_ok=True)
    listed = {name: _write_part(site, name, content) for name, content in files.items()}
    (site / _SERVICE_WORKER).write_bytes(f"const FILES = {json.dumps(listed)};\n".encode() + service_worker)


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _bundle(files: dict[str, bytes]) -> bytes:
    """Join files into one, as `tablet/worker/files.js` reads them."""
    spans = zip(files, pairwise([0, *accumulate(map(len, files.values()))]), strict=True)
    index = json.dumps([{"filename": f"/{name}", "start": start, "end": end} for name, (start, end) in spans]).encode()
    return b"".join([b"%010d" % len(index), index, *files.values()])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _write_part(site: Path, name: str, content: bytes) -> dict[str, object]:
    """Write a file as a part, and return what the service worker must know of it."""
    part = f"parts/{_digest(content)}.bin"  # Some hosts would unpack a file whose name ends in .gz.
    size = (site / part).write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
    return {"part": part, "size": size, "type": _TYPES.get(Path(name).suffix, "application/octet-stream")}
