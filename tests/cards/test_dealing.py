from collections import Counter
from itertools import combinations

import numpy as np
from scipy import stats

from pipeline.cards.combinations import every_hand
from pipeline.cards.compiled import compiled
from pipeline.cards.dealing import below, deal, new_shoe, new_stream, next_bits


@compiled
def bits(stream, out):
    for index in range(len(out)):
        out[index] = next_bits(stream)
    return out


@compiled
def draws(stream, bound, out):
    for index in range(len(out)):
        out[index] = below(stream, bound)
    return out


@compiled
def shuffle(stream, shoe):
    for place in range(len(shoe)):
        deal(stream, shoe, place)
    return shoe


def test_the_bits_are_numpy_s():
    numpy = np.random.SFC64(np.random.SeedSequence(7, spawn_key=(3, 4)))
    assert (bits(new_stream(7, 3, 4), np.empty(1000, np.uint64)) == numpy.random_raw(1000)).all()


def test_a_seed_deals_the_same_cards_in_every_release():
    assert list(shuffle(new_stream(1, 0, 0), new_shoe())[:8]) == [4, 37, 20, 33, 29, 17, 16, 23]


def test_a_bounded_draw_has_no_bias_where_plain_scaling_has_most():
    # Scaling 32 bits to this bound would give each remainder 2 of 3 a share of 1/4.
    drawn = draws(new_stream(1), 3 * 2**29, np.empty(30_000, np.int64))
    assert stats.chisquare(np.bincount(drawn % 3)).pvalue > 0.001


def test_every_order_is_equally_likely():
    stream = new_stream(1)
    orders = Counter(tuple(shuffle(stream, new_shoe()[:4])) for _ in range(24_000))
    assert len(orders) == 24 and stats.chisquare(list(orders.values())).pvalue > 0.001


def test_every_hand_is_every_combination_in_colexicographic_order():
    expected = sorted(combinations(range(9), 4), key=lambda hand: hand[::-1])
    assert list(map(tuple, every_hand(4, 9).T)) == expected
