from fractions import Fraction

import pytest


@pytest.fixture(scope="module")
def table(sql):
    def table(name, key, variant="standard"):
        return {row[key]: row for row in sql(f"from {name} where variant = '{variant}'")}

    return table


def test_differences_0_to_12_cover_all_132600_deals(table):
    spreads = table("in_between_by_spread", "difference")
    assert list(spreads) == list(range(13))
    assert sum(row["total"] for row in spreads.values()) == 132_600
    assert sum(row["win_ways"] for row in spreads.values()) == 36_608


def test_8_breaks_even_and_80_deals_in_663_make_a_profit(table):
    spreads = table("in_between_by_spread", "difference")
    assert (spreads[8]["ev"], spreads[8]["fair_pay"], spreads[8]["kelly_fraction"]) == (0, 1, 0)
    profitable = sum(row["total"] for row in spreads.values() if row["ev"] > 0)
    assert Fraction(profitable, 132_600) == Fraction(80, 663)


def test_kelly_stakes_32_percent_on_ace_and_king(table):
    assert table("in_between_by_spread", "difference")[12]["kelly_fraction"] == 0.32


def test_a_fair_pay_covers_the_posts_and_the_losses(table):
    spreads = table("in_between_by_spread", "difference")
    assert [spreads[d]["fair_pay"] for d in (0, 1, 2)] == [None, None, (2 * 6 + 40) / 4]


def test_a_threshold_of_8_nearly_doubles_the_share_of_bets_won(table):
    thresholds = table("in_between_by_threshold", "least_difference")
    assert [round(thresholds[least]["p_win"], 3) for least in (2, 8)] == [0.347, 0.667]


def test_redeals_share_the_same_profit_among_fewer_turns(table):
    passed, redealt = (
        table("in_between_by_threshold", "least_difference", variant)[9]
        for variant in ("standard", "redeal")
    )
    assert passed["turn_ev"] == pytest.approx(80 / 663 * 0.32)
    assert redealt["turn_ways"] == 132_600 - 52 * 3 * 50 - 12 * 32 * 50
    assert redealt["turn_ev"] == pytest.approx(passed["turn_ev"] * 132_600 / redealt["turn_ways"])


def test_a_threshold_bets_good_pairs_and_forfeits_neighbours(table):
    ace_king, neighbours = 32 * (44 - 2 * 6), 12 * 32 * 50
    pairs = 2 * 12 * sum(4 * ranks - 4 * (12 - ranks) - 3 * 2 for ranks in range(7, 13))
    row = table("in_between_by_threshold", "least_difference", "higher_or_lower")[12]
    assert row["turn_ev"] == pytest.approx((ace_king + pairs - neighbours) / 132_600)


def test_the_article_has_six_errata(sql):
    errata = sql(
        "select published, round(computed, 2) as computed from published_figures "
        "where game = 'in_between' and verdict = 'erratum' order by all"
    )
    assert [tuple(row.values()) for row in errata] == [
        (0, 0.32),
        (0.12, 0.04),
        (0.5, 0.48),
        (6, 18),
        (16, 4),
        (20, 16),
    ]
