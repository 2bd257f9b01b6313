"""Numbers from a loop, as the words that raw data stores."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from numpy.typing import NDArray

from pipeline.cards.deck import CARDS, RANKS


def labelled(codes: NDArray[Any], labels: Sequence[str]) -> pl.Series:
    """`labels[code]` for each code, without making a string per row. Fastest on uint8."""
    words = pl.Enum(labels)
    storage = pl.Series(dtype=words).to_physical().dtype
    return pl.Series(codes).cast(storage).cat.to(words)


def card_labels(cards: NDArray[Any]) -> pl.Series:
    return labelled(cards, CARDS)


def rank_labels(ranks: NDArray[Any]) -> pl.Series:
    return labelled(ranks, RANKS)
