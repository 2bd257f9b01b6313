"""What is on disk for a job: which shards can be used, and which must be made."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pipeline.errors import RunError
from pipeline.games.dataset import Simulation
from pipeline.stages.plan import Job
from pipeline.store import files, fingerprint
from pipeline.store.folder import Folder, in_the_way
from pipeline.store.manifest import Manifest, Part


class RawData:
    """One dataset and variant. Its folder holds every seed's shards, all under the same rules."""

    def __init__(self, folder: Folder, job: Job) -> None:
        self.job = job
        self.path = folder.shards(*job.place)
        self.manifest_path = folder.shard_manifest(*job.place)
        self.manifest = Manifest.load(self.manifest_path)
        self.aside = folder.set_aside(*job.place)

    @property
    def stale(self) -> list[str]:
        """What has changed since the shards were made."""
        return self.manifest.changed(self.job.inputs) if self.manifest.entries else []

    def survey(self) -> tuple[list[str], list[str]]:
        """The shards that were never made, and those that are no longer as they were written."""
        absent, damaged = [], []
        for name, rounds in self.job.shards().items():
            entry = self.manifest.entries.get(name)
            if entry is None or entry.rounds < rounds:
                absent.append(name)
            elif fingerprint.of_file(self.path / name) != entry.digest:
                damaged.append(name)
        return absent, damaged

    def holds_other_runs(self) -> bool:
        stored = runs(self.manifest)
        return any(seed != self.job.seed or stored[seed] > self.job.rounds for seed in stored)

    def bytes_needed(self) -> float:
        if not isinstance(self.job.dataset, Simulation):
            return 0
        kept = runs(self.manifest)[self.job.seed]
        if self.stale and self.holds_other_runs():
            kept = 0
        return max(self.job.rounds - kept, 0) * self.job.dataset.bytes_per_round

    def claim(self, names: Iterable[str]) -> None:
        """Makes sure that writing these shards overwrites nobody else's file."""
        from pipeline.store import parquet

        files.remove_drafts(self.path)
        for name in names:
            path = self.path / name
            if name not in self.manifest.entries and path.exists() and not parquet.is_ours(path):
                raise in_the_way(path)
        self.manifest.inputs = self.job.inputs
        self.manifest.run = {}
        self.save()

    def set_aside(self) -> Path:
        """Stale shards must leave the folder, which people read whole, but may have cost hours."""
        place = self.aside / fingerprint.of_values(self.manifest.inputs)[:8]
        self.manifest.save(place / "manifest.json")
        for name in self.manifest.entries:
            if (self.path / name).exists():
                shutil.move(self.path / name, place / name)
        return place

    def discard(self) -> None:
        remove_shards(self.path, self.manifest)
        self.manifest = Manifest()

    def save(self) -> None:
        self.manifest.save(self.manifest_path)

    def run(self) -> dict[str, int | None]:
        """The job's shards, with how many rows to read of one that holds more than is wanted."""
        run: dict[str, int | None] = {}
        for name, rounds in self.job.shards().items():
            entry = self.manifest.entries[name]
            run[name] = None if entry.rounds == rounds else entry.rows // entry.rounds * rounds
        return run

    def finish(self) -> list[Part]:
        """Records the run as whole, which is what lets anything read it."""
        if (run := self.run()) != self.manifest.run:
            self.manifest.run = run
            self.save()
        return self.manifest.parts(self.path)


def runs(manifest: Manifest) -> Counter[int]:
    """The rounds stored for each seed."""
    rounds: Counter[int] = Counter()
    for name, entry in manifest.entries.items():
        if seed := re.match(r"seed-(\d+)-", name):
            rounds[int(seed[1])] += entry.rounds
    return rounds


def remove_shards(path: Path, manifest: Manifest) -> None:
    """Removes the pipeline's shards from a folder, and leaves any other file."""
    files.remove_drafts(path)
    for name in manifest.entries:
        (path / name).unlink(missing_ok=True)
    for pattern in ("seed-*-" + "[0-9]" * 7 + ".parquet", "part-" + "[0-9]" * 3 + ".parquet"):
        for unrecorded in path.glob(pattern):
            from pipeline.store import parquet

            if parquet.is_ours(unrecorded):
                unrecorded.unlink()


def check_space(folder: Folder, needed: float) -> None:
    raw = folder.root / "raw"
    free = shutil.disk_usage(raw if raw.exists() else folder.root).free
    if needed > free:
        raise RunError(
            f"This run needs about {_size(needed)}, and the disk of {folder.root} has "
            f"{_size(free)} free. Ask for fewer --rounds, or choose another --out."
        )


def _size(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"
