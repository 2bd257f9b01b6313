"""Simulated showdowns: three cards to each seat, and one shared."""

from itertools import product

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pipeline.cards.compiled import compiled
from pipeline.cards.dealing import Cards, Stream, deal, new_shoe
from pipeline.cards.deck import SUITS
from pipeline.cards.labels import card_labels, labelled
from pipeline.cards.three_cards import TYPE_LABELS
from pipeline.games.mambo import evaluator, holdings, pot
from pipeline.games.mambo.holdings import HOLDING_OF, HOLDINGS
from pipeline.games.mambo.rules import TABLE_SIZES, Mambo
from pipeline.games.mambo.strategies import PERCENTS

SUIT_LABELS = tuple(map(" ".join, product(SUITS, repeat=3)))
SUITS_OF_HOLDING = (HOLDINGS[2] % 4 * 16 + HOLDINGS[1] % 4 * 4 + HOLDINGS[0] % 4).astype(np.uint8)

# Showdowns in a row at one table size. Empty seats that come in runs are quicker to write and read.
RUN = 100


def play(rules: Mambo, rounds: int, stream: Stream, mambo_ranking: pl.DataFrame) -> pl.DataFrame:
    """Each deal is settled twice: with everyone in, and with seat 1 against those who call."""
    players = _in_turn(np.array(rules.table_sizes, np.int8).repeat(RUN), rounds)
    field_percent = _in_turn(PERCENTS, rounds)

    _, starting_hand_of = holdings.starting_hands()
    percent_of = mambo_ranking.sort("starting_hand")["top_percent"].to_numpy()[starting_hand_of]
    shared = np.empty(rounds, np.uint8)
    held = np.zeros((max(rules.table_sizes), rounds), np.int16)
    places = np.zeros(held.shape, np.int32)
    _deal(stream, new_shoe(), HOLDING_OF, players, shared, held, places)

    seated = np.arange(len(held), dtype=np.int8)[:, None] < players
    high, low = (each[::4].take(places) * seated for each in holdings.with_shared_card(rules))
    shares = pot.shares(high, low)
    top_percent = percent_of.take(held)
    staying = seated & (top_percent <= field_percent)
    staying[0] = True
    columns = {
        "players": pl.Series(players),
        "listed": pl.Series(players).is_in(rules.listed_table_sizes),
        "shared_card": card_labels(shared),
        "winning_type": labelled(evaluator.high_type(rules, high.max(axis=0)), TYPE_LABELS),
        "winning_low_type": labelled(evaluator.TYPE_OF_LOW[low.max(axis=0)], evaluator.LOW_TYPES),
        "field_percent": pl.Series(field_percent),
        "top_percent_1": pl.Series(top_percent[0]),
        "callers": pl.Series(staying[1:].sum(axis=0, dtype=np.int8)),
        "share_against_callers": pl.Series(pot.shares(high * staying, low * staying)[0]),
    }
    seats = [_seat(*seat) for seat in zip(held, shares, seated, strict=True)]
    seats += [seats[0].clear(rounds)] * (TABLE_SIZES[-1] - len(seats))
    for number, seat in enumerate(seats, start=1):
        columns |= {f"{column.name}_{number}": column for column in seat}
    return pl.DataFrame(columns)


def _in_turn(cases: NDArray[np.int8], rounds: int) -> NDArray[np.int8]:
    return np.tile(cases, rounds // len(cases) + 1)[:rounds]


def _seat(
    held: NDArray[np.int16], share: NDArray[np.int8], seated: NDArray[np.bool_]
) -> pl.DataFrame:
    """The cards dealt are the starting hand's ranks in these suits. An empty seat is null."""
    _, starting_hand_of = holdings.starting_hands()
    seat = pl.DataFrame(
        {
            "starting_hand": labelled(starting_hand_of.take(held), holdings.starting_hand_labels()),
            "suits": labelled(SUITS_OF_HOLDING.take(held), SUIT_LABELS),
            "share": share,
        }
    )
    return seat if seated.all() else seat.select(pl.when(pl.Series(seated)).then(pl.all()))


@compiled
def _deal(
    stream: Stream,
    shoe: Cards,
    holding_of: NDArray[np.int16],
    players: NDArray[np.int8],
    shared: Cards,
    held: NDArray[np.int16],
    places: NDArray[np.int32],
) -> None:
    """`places` are in the strengths for a shared club, which are few enough to stay in cache."""
    for row in range(len(players)):
        # A shuffle that starts from a sorted deck cannot hide a bias behind earlier shuffles.
        for place in range(52):
            shoe[place] = place
        shared[row] = deal(stream, shoe, 0)
        rank, suit = shared[row] // 4, shared[row] % 4
        for seat in range(players[row]):
            first = deal(stream, shoe, 3 * seat + 1)
            second = deal(stream, shoe, 3 * seat + 2)
            third = deal(stream, shoe, 3 * seat + 3)
            held[seat, row] = holding_of[first, second, third]
            renamed = holding_of[first ^ suit, second ^ suit, third ^ suit]
            places[seat, row] = rank * HOLDINGS.shape[1] + renamed
