"""Simulated rounds. They record the cards, so one run serves every strategy and pay table."""

from functools import cache
from itertools import product

import numpy as np
import polars as pl

from pipeline.cards.compiled import compiled
from pipeline.cards.dealing import Cards, Stream, deal, new_shoe
from pipeline.cards.labels import card_labels, labelled
from pipeline.games.red_dog.rules import RedDog
from pipeline.games.red_dog.settling import RESULTS, STARTS, result


def deal_rounds(rules: RedDog, rounds: int, stream: Stream) -> pl.DataFrame:
    columns = np.empty((5, rounds), np.uint8)
    _deal(stream, new_shoe(rules.decks), _results(), columns)
    first, second, third, difference, results = columns
    return pl.DataFrame(
        {
            "first_card": card_labels(first),
            "second_card": card_labels(second),
            "third_card": card_labels(third),
            "start": labelled(difference, STARTS),
            "result": labelled(results, RESULTS),
        }
    )


@cache
def _results() -> Cards:
    codes = [RESULTS.index(result(*ranks)) for ranks in product(range(13), repeat=3)]
    return np.array(codes, np.uint8).reshape(13, 13, 13)


@compiled
def _deal(stream: Stream, shoe: Cards, results: Cards, columns: Cards) -> None:
    for row in range(columns.shape[1]):
        first, second, third = deal(stream, shoe, 0), deal(stream, shoe, 1), deal(stream, shoe, 2)
        columns[0, row] = first
        columns[1, row] = second
        columns[2, row] = third
        columns[3, row] = abs(first // 4 - second // 4)
        columns[4, row] = results[first // 4, second // 4, third // 4]
