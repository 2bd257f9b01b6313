"""What every deal of three cards comes to."""

import numpy as np
import polars as pl

from pipeline.cards.labels import card_labels, rank_labels
from pipeline.games.in_between.rules import InBetween

OUTCOMES = ("win", "post", "lose")


def outcome(low: pl.Expr, high: pl.Expr, third: pl.Expr) -> pl.Expr:
    """Win strictly between the two cards, post on either, lose outside."""
    return (
        pl.when(third.is_between(low, high, closed="none"))
        .then(pl.lit("win"))
        .when((third == low) | (third == high))
        .then(pl.lit("post"))
        .otherwise(pl.lit("lose"))
        .cast(pl.Enum(OUTCOMES))
    )


def every_triple(rules: InBetween) -> pl.DataFrame:
    """Row 52 * 52 * first + 52 * second + third, whether or not the shoe can deal it."""
    first, second, third = np.indices((52, 52, 52), np.uint8).reshape(3, -1)
    values = np.array([rules.value(card // 4) for card in range(52)])
    rising = values[first] * 52 + first <= values[second] * 52 + second
    low, high = np.where(rising, first, second), np.where(rising, second, first)
    return pl.DataFrame(
        {
            "first_card": card_labels(first),
            "second_card": card_labels(second),
            "third_card": card_labels(third),
            "low_card": rank_labels(low // 4),
            "high_card": rank_labels(high // 4),
            "low_value": values[low],
            "high_value": values[high],
            "third_value": values[third],
            "ways": ((first != second) & (first != third) & (second != third)).astype(np.int64),
        }
    ).with_columns(
        difference=pl.col("high_value") - pl.col("low_value"),
        outcome=outcome(pl.col("low_value"), pl.col("high_value"), pl.col("third_value")),
    )


def every_deal(rules: InBetween) -> pl.DataFrame:
    profit = {"win": 1, "post": -rules.post, "lose": -1}
    return (
        every_triple(rules)
        .filter(pl.col("ways") > 0)
        .with_columns(profit=pl.col("outcome").replace_strict(profit, return_dtype=pl.Int64))
    )
