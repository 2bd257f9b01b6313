"""Removing raw data. Published files, and files that are not the pipeline's, stay."""

import shutil
from contextlib import suppress

from pipeline.stages.raw import remove_shards
from pipeline.store.folder import Folder
from pipeline.store.manifest import Manifest


def clean(folder: Folder, datasets: dict[str, set[str]], only: set[str]) -> int:
    """Removes these datasets, by game, and returns how many folders of shards went."""
    if not (folder.work.exists() or (folder.root / "raw").exists()):
        return 0
    removed = 0
    with folder.locked():
        recorded = folder.stored()
        for game, names in datasets.items():
            shutil.rmtree(folder.views(game), ignore_errors=True)
            for dataset in names:
                variants = {variant for name, variant in recorded if name == dataset}
                variants |= {path.name for path in (folder.root / "raw" / dataset).glob("*/")}
                for variant in variants & (only or variants):
                    _remove(folder, dataset, variant)
                    removed += 1
    return removed


def _remove(folder: Folder, dataset: str, variant: str) -> None:
    shards, manifest = folder.shards(dataset, variant), folder.shard_manifest(dataset, variant)
    remove_shards(shards, Manifest.load(manifest))
    shutil.rmtree(folder.set_aside(dataset, variant), ignore_errors=True)
    manifest.unlink(missing_ok=True)
    with suppress(OSError):  # A folder that still holds something stays.
        for emptied in (shards, shards.parent, shards.parent.parent):
            emptied.rmdir()
