"""Nights at the table, as rows."""

from math import ceil

import numpy as np
import polars as pl

from pipeline.cards.dealing import Stream, new_shoe
from pipeline.cards.labels import labelled
from pipeline.games.in_between import table
from pipeline.games.in_between.rules import InBetween
from pipeline.games.in_between.strategies import STRATEGIES, bankroll_shares, one_chip_bets
from pipeline.games.in_between.table import House, Ledger


def seat_results(
    rules: InBetween, nights: int, stream: Stream, in_between_outcomes: pl.DataFrame
) -> pl.DataFrame:
    ledger = _play(rules, _house(rules, in_between_outcomes), nights, stream, tenths=0)
    seats = ledger.seats.reshape(-1, len(table.SEAT_COLUMNS)).T
    night, seat = np.indices((nights, rules.players), np.int32).reshape(2, -1) + 1
    return pl.DataFrame(
        {
            "night": night,
            "seat": seat,
            "strategy": labelled(seats[table.STRATEGY], STRATEGIES),
            "turns": seats[table.TURNS],
            "bets": seats[table.BETS],
            "staked": seats[table.STAKED],
            "pot_share": seats[table.POT_SHARE],
            "profit": seats[table.CHIPS] - rules.chips,
            "ruined": seats[table.RUINED] > 0,
            "largest_pot": ledger.pots[:, table.LARGEST_POT].repeat(rules.players),
        }
    )


def counts_by_depth(
    rules: InBetween, nights: int, stream: Stream, in_between_outcomes: pl.DataFrame
) -> pl.DataFrame:
    house = _house(rules, in_between_outcomes)
    tenths = 10 * house.deepest // (52 * rules.decks) + 1
    ledger = _play(rules, house, nights, stream, tenths)
    depths = ledger.depths.reshape(-1, len(table.DEPTH_COLUMNS)).T
    night, tenth = np.indices((nights, tenths), np.int32).reshape(2, -1)
    return pl.DataFrame(
        {
            "night": night + 1,
            "percent_dealt": 10 * tenth,
            "turns": depths[table.HANDS],
            "plain_millionths": depths[table.PLAIN_EV],
            "counted_millionths": depths[table.COUNTED_EV],
            "wins": depths[table.WINS],
            "expected_win_millionths": depths[table.EXPECTED_WINS],
        }
    )


def _house(rules: InBetween, outcomes: pl.DataFrame) -> House:
    hands = outcomes.gather_every(13)
    cards = 52 * rules.decks
    before_reshuffle = ceil(cards * rules.reshuffle_at / 100) - 1

    # Copies, since Numba compiles again for an array that is read-only or in another order.
    def whole(columns: pl.Series | pl.DataFrame) -> table.Counts:
        return np.array(columns.to_numpy(), np.int64, order="C")

    return House(
        ante=rules.ante,
        chips=rules.chips,
        turns=rules.turns,
        post=rules.post,
        deepest=min(max(before_reshuffle, 0), cards - 3),
        house_rule=whole(hands["house_rule"].to_physical()),
        post_cost=whole(hands["post_cost"]),
        kelly=np.array(hands["kelly_by_cards"]),
        outcome=whole(outcomes["outcome"].to_physical()).reshape(-1, 13),
        one_chip=whole(hands.select(one_chip_bets(rules))),
        bankroll_share=np.array(hands.select(bankroll_shares(rules)).to_numpy(), order="C"),
    )


def _play(rules: InBetween, house: House, nights: int, stream: Stream, tenths: int) -> Ledger:
    ledger = Ledger(
        seats=np.zeros((nights, rules.players, len(table.SEAT_COLUMNS)), np.int64),
        pots=np.zeros((nights, len(table.POT_COLUMNS)), np.int64),
        depths=np.zeros((nights, tenths, len(table.DEPTH_COLUMNS)), np.int64),
    )
    table.play(stream, house, new_shoe(rules.decks), np.zeros(13, np.int64), ledger)
    return ledger
