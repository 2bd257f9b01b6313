"""The article's experiment: three cards a round, reshuffling when the shoe runs out."""

from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pipeline.cards.compiled import compiled
from pipeline.cards.dealing import Cards, Stream, deal, new_shoe
from pipeline.cards.labels import card_labels, labelled
from pipeline.games.in_between.outcomes import OUTCOMES, every_triple
from pipeline.games.in_between.rules import InBetween


def deal_rounds(rules: InBetween, rounds: int, stream: Stream) -> pl.DataFrame:
    shoes = np.empty(rounds, np.int32)
    columns = np.empty((6, rounds), np.uint8)
    _deal(stream, new_shoe(), _results(rules), shoes, columns)
    depth, first, second, third, difference, outcome = columns
    return pl.DataFrame(
        {
            "shoe": shoes,
            "round_in_shoe": depth.view(np.int8),
            "first_card": card_labels(first),
            "second_card": card_labels(second),
            "third_card": card_labels(third),
            "difference": difference.view(np.int8),
            "outcome": labelled(outcome, OUTCOMES),
        }
    )


@cache
def _results(rules: InBetween) -> NDArray[np.uint8]:
    """The difference and the outcome, by the three ranks."""
    results = every_triple(rules).select("difference", pl.col("outcome").to_physical())
    return results.to_numpy().reshape(52, 52, 52, 2)[::4, ::4, ::4].astype(np.uint8, order="C")


@compiled
def _deal(
    stream: Stream,
    shoe: Cards,
    results: NDArray[np.uint8],
    shoes: NDArray[np.int32],
    columns: NDArray[np.uint8],
) -> None:
    number, depth = 1, 0
    for row in range(len(shoes)):
        if 3 * depth + 3 > len(shoe):
            number, depth = number + 1, 0
            # A shuffle that starts from a sorted shoe cannot hide a bias behind earlier shuffles.
            for place in range(len(shoe)):
                shoe[place] = place % 52
        first = deal(stream, shoe, 3 * depth)
        second = deal(stream, shoe, 3 * depth + 1)
        third = deal(stream, shoe, 3 * depth + 2)
        depth += 1
        shoes[row] = number
        columns[0, row] = depth
        columns[1, row] = first
        columns[2, row] = second
        columns[3, row] = third
        columns[4, row] = results[first // 4, second // 4, third // 4, 0]
        columns[5, row] = results[first // 4, second // 4, third // 4, 1]
