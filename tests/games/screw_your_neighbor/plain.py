"""The game dealt out in full, sharing no code with the solver.

A policy here is `swaps(seat, earlier_actions, gave_up, card)`, in the words of the dataset.
"""

from collections import defaultdict

import numpy as np


def order(ace):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    return [*ranks, "A"] if ace == "high" else ["A", *ranks]


def hand_losses(rules, finals):
    """By [seat, deal]: the lives that a single hand costs."""
    lowest = finals == finals.min(axis=0)
    if rules.ties == "first":
        return lowest & (lowest.cumsum(axis=0) == 1)
    return lowest / lowest.sum(axis=0) if len(finals) == 2 else lowest


def every_deal(cards):
    deals = np.indices((13,) * cards, np.int8).reshape(cards, -1)
    chances = np.ones(deals.shape[1])
    for place in range(cards):
        chances *= (4 - (deals[:place] == deals[place]).sum(axis=0)).clip(0) / (52 - place)
    return deals[:, chances > 0], chances[chances > 0]


def brute_force(rules, players, swaps, losses=hand_losses):
    """For each seat and all it knows: [chance, chance and loss if it keeps, and if it swaps]."""
    ranks = order(rules.ace)
    blocker = -1 if rules.blocker == "none" else ranks.index(rules.blocker)
    seen = [defaultdict(lambda: np.zeros(3)) for _ in range(players)]

    def play(seat, actions, cards, chances):
        """Every seat's loss on each deal, from here on."""
        if seat == players:
            return losses(rules, cards[:-1])
        blocked = (cards[seat + 1] == blocker) & (seat < players - 1 or rules.deck_blocks)
        swapped = cards.copy()
        swapped[[seat, seat + 1]] = cards[[seat + 1, seat]]
        # The previous player now holds the card that this one gave up.
        after_swap = actions[-1:] == ("swap",)
        codes = 13 * after_swap * cards[seat - 1].astype(int) + cards[seat]
        known = {
            code: (actions, ranks[code // 13] if after_swap else None, ranks[code % 13])
            for code in np.flatnonzero(np.bincount(codes))
        }
        rates = np.zeros(169)
        rates[list(known)] = [swaps(seat, *situation) for situation in known.values()]
        rate = rates[codes]
        keeping = play(seat + 1, (*actions, "keep"), cards, chances * (1 - rate))
        swapping = np.zeros(keeping.shape)
        for action, these, now in (("block", blocked, cards), ("swap", ~blocked, swapped)):
            reach = (chances * rate)[these]
            swapping[:, these] = play(seat + 1, (*actions, action), now[:, these], reach)
        sums = [np.bincount(codes, chances * x, 169) for x in (1, keeping[seat], swapping[seat])]
        for code, situation in known.items():
            seen[seat][situation] += [each[code] for each in sums]
        return (1 - rate) * keeping + rate * swapping

    deals, chances = every_deal(players + 1)
    return play(0, (), deals, chances) @ chances, seen


def least_loss(seen, remembers):
    """What one seat loses by the best reply, if it remembers this many earlier actions."""
    pooled = defaultdict(lambda: np.zeros(3))
    for (actions, gave_up, card), sums in seen.items():
        pooled[actions[-remembers:], gave_up, card] += sums
    return sum(min(keep, swap) for _, keep, swap in pooled.values())
