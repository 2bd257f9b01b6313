"""Shards, as Polars writes and reads them."""

import io
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from pipeline.store.manifest import Part

MARK = {"written_by": "cardodds"}


def encode(rows: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    rows.write_parquet(
        buffer,
        compression="zstd",
        compression_level=1,
        # Shuffled cards span their whole range in every row group, so statistics skip nothing.
        statistics=False,
        row_group_size=250_000,
        metadata=MARK | _with_variant_as_text(rows),
    )
    return buffer.getvalue()


def _with_variant_as_text(rows: pl.DataFrame) -> dict[str, str]:
    """The Arrow schema that readers are to use.

    A one-value Enum is written nine times faster than a String, and is the same column in Parquet.
    But Polars would refuse to read two variants together if their Enums differed.
    """
    empty = io.BytesIO()
    rows.clear().cast({pl.selectors.matches("^variant$"): pl.String}).write_parquet(empty)
    return pl.read_parquet_metadata(empty.getvalue())


def read(parts: Iterable[Part]) -> pl.DataFrame:
    return pl.concat(
        pl.read_parquet(part.path, n_rows=part.first_rows, glob=False, hive_partitioning=False)
        for part in parts
    )


def is_ours(path: Path) -> bool:
    """Recognises a shard whose run was killed before it reached the manifest."""
    try:
        with path.open("rb") as file:
            return MARK.items() <= pl.read_parquet_metadata(file).items()
    except (OSError, pl.exceptions.PolarsError):
        return False
