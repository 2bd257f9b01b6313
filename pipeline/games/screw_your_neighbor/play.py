"""One hand, card by card, for the simulations."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.cards.compiled import kernel
from pipeline.cards.dealing import Cards, Stream, below, new_shoe
from pipeline.games.screw_your_neighbor.playbook import Playbook
from pipeline.games.screw_your_neighbor.policy import BLOCK, BLOCKED, EQUILIBRIUM, KEEP, KEPT, SWAP
from pipeline.games.screw_your_neighbor.rules import ScrewYourNeighbor


class HouseRules(NamedTuple):
    blocker: int
    deck_blocks: bool
    ties_shared: bool


def house_rules(rules: ScrewYourNeighbor) -> HouseRules:
    return HouseRules(rules.blocking_value, rules.deck_blocks, rules.ties == "shared")


def deck_of_values() -> Cards:
    return new_shoe() // np.uint8(4)


@kernel
def play_hand(
    stream: Stream,
    cards: Cards,
    players: int,
    strategies: NDArray[np.uint8],
    book: Playbook,
    rules: HouseRules,
) -> tuple[int, int]:
    """Plays the first cards, in place. Returns who asked to swap and who lost, a bit a seat."""
    asking, losers, lowest = 0, 0, 13
    news, action, history, place = KEPT, KEEP, 0, 1
    for seat in range(players):
        strategy, card = strategies[seat], cards[seat]
        start = book.starts[strategy, players, seat]
        chance = book.swaps[start + history * (strategy == EQUILIBRIUM), news, card]
        if seat:
            history, place = history + action * place, 3 * place
        news, action = KEPT, KEEP
        if chance > 0 and (chance == 1 or below(stream, 1 << 30) < chance * (1 << 30)):
            asking |= 1 << seat
            wanted = cards[seat + 1]
            if wanted == rules.blocker and (seat < players - 1 or rules.deck_blocks):
                news, action = BLOCKED, BLOCK
            else:
                cards[seat], cards[seat + 1] = wanted, card
                news, action, card = wanted, SWAP, wanted
        loses = (card < lowest) | (rules.ties_shared & (card == lowest))
        losers = losers * (card >= lowest) | loses << seat
        lowest = min(lowest, card)
    return asking, losers
