"""Making one shard. This is all that a worker does, in a thread or on another machine."""

import zlib
from functools import lru_cache
from typing import Any

import polars as pl

from pipeline.errors import RunError
from pipeline.games.dataset import Shard, Simulation, imported
from pipeline.store import files, fingerprint, parquet
from pipeline.store.manifest import Entry, Part


def write(shard: Shard) -> Entry:
    facts = rows(shard)
    data = parquet.encode(facts)
    files.write(shard.path, data)
    return Entry(fingerprint.of_bytes(data), facts.height, shard.rounds)


def rows(shard: Shard) -> pl.DataFrame:
    dataset = shard.dataset
    arguments: list[Any] = []
    keywords: dict[str, Any] = {name: _read(parts) for name, parts in shard.needs.items()}
    keys: dict[str, pl.Expr] = {}
    if shard.rules is not None:
        arguments.append(shard.rules)
        keys["variant"] = pl.lit(shard.variant, pl.Enum([shard.variant]))
    if isinstance(dataset, Simulation):
        from pipeline.cards.dealing import new_stream

        stream = new_stream(shard.seed, zlib.crc32(dataset.name.encode()), shard.number)
        arguments += [shard.rounds, stream]
        keys |= {"seed": pl.lit(shard.seed, pl.Int64), "shard": pl.lit(shard.number, pl.Int32)}
    elif dataset.shards > 1:
        keywords["shard"] = shard.number
    facts: pl.DataFrame = imported(shard.make)(*arguments, **keywords)
    if shard.rounds and facts.height % shard.rounds:
        raise RunError(f"{dataset.name} must give the same number of rows for every round.")
    return facts.with_columns(**keys).select(*keys, *facts.columns)


@lru_cache(maxsize=16)
def _read(parts: tuple[Part, ...]) -> pl.DataFrame:
    return parquet.read(parts)
