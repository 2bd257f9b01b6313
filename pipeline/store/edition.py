"""Replacing the published files all together, or not at all.

New files gather in a staging folder. One rename commits them; if the process dies while they
move into place, the next command finishes the move.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.errors import BadInputError
from pipeline.store import files, fingerprint, package
from pipeline.store.folder import Folder, in_the_way
from pipeline.store.manifest import Entry, Manifest

RECEIPT = ".cardodds/published.json"
REMOVALS = "removals.txt"


class Edition:
    """Files are named by their path in the output folder."""

    def __init__(self, folder: Folder, force: bool = False) -> None:
        self.folder = folder
        self.force = force
        self.staging = folder.work / "staging"
        self.last = Manifest.load(folder.root / RECEIPT)
        self.inputs: dict[str, str] = {}
        self.paths: dict[str, Path] = {}

    def is_intact(self, name: str) -> bool:
        entry = self.last.entries.get(name)
        return entry is not None and fingerprint.of_file(self.folder.root / name) == entry.digest

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Publishes what the block has kept and written, if it succeeds."""
        shutil.rmtree(self.staging, ignore_errors=True)
        try:
            yield
            self._commit()
        finally:
            shutil.rmtree(self.staging, ignore_errors=True)

    def keep(self, name: str) -> None:
        self.paths[name] = self.folder.root / name
        if name in self.last.inputs:
            self.inputs.setdefault(name, self.last.inputs[name])

    def reuse(self, name: str, inputs: str) -> bool:
        """Keeps the published file if it was made from the same inputs."""
        self.inputs[name] = inputs
        same = not self.force and self.last.inputs.get(name) == inputs and self.is_intact(name)
        if same:
            self.keep(name)
        return same

    def stage(self, name: str) -> Path:
        """Where to write the new file."""
        self.paths[name] = self.staging / name
        self.paths[name].parent.mkdir(parents=True, exist_ok=True)
        return self.paths[name]

    def write(self, name: str, text: str) -> None:
        files.write(self.stage(name), text.encode())

    def _commit(self) -> None:
        ours = self.last.entries.keys() | package.files(package.read(self.folder))
        entries = {name: Entry(str(fingerprint.of_file(p))) for name, p in self.paths.items()}
        for name, path in self.paths.items():
            place = self.folder.root / name
            if path == place:
                continue
            if fingerprint.of_file(place) == entries[name].digest:
                path.unlink()
            elif place.is_dir() or (os.path.lexists(place) and name not in ours):
                raise in_the_way(place)
            else:
                _check_writable(place.parent)
        files.write(self.staging / REMOVALS, "\n".join(sorted(ours - entries.keys())).encode())
        Manifest(self.inputs, entries).save(self.staging / RECEIPT)
        self.staging.rename(self.folder.committed)
        finish_commit(self.folder)


def _check_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir():
        raise in_the_way(nearest)
    if not os.access(nearest, os.W_OK):
        raise BadInputError(f"Cannot write to {nearest}. Choose another --out.")


def finish_commit(folder: Folder) -> None:
    committed = folder.committed
    if (committed / REMOVALS).exists():
        for name in (committed / REMOVALS).read_text("utf-8").splitlines():
            (folder.root / name).unlink(missing_ok=True)
        (committed / REMOVALS).unlink()
    staged = [path for path in committed.rglob("*") if path.is_file()]
    # The deepest first, so that tables arrive before the files that describe them.
    for path in sorted(staged, key=lambda path: -len(path.parts)):
        place = folder.root / path.relative_to(committed)
        place.parent.mkdir(parents=True, exist_ok=True)
        path.replace(place)
    shutil.rmtree(committed, ignore_errors=True)
