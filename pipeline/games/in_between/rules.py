from typing import Literal

from pipeline.cards.deck import ACE
from pipeline.games.rules import Rules, between


class InBetween(Rules):
    decks: int = between(1, 8)
    ace: Literal["low", "high", "called"]
    faces: Literal["ranked", "ten"]
    post: int = between(1, 10)
    pair: Literal["pass", "redeal", "higher_or_lower"]
    pair_post: int = between(1, 10)
    neighbours: Literal["pass", "redeal", "lost"]

    def value(self, rank: int, ace_call: str | None = None) -> int:
        """Where aces are called, an ace without a call is high."""
        if rank == ACE:
            return 1 if "low" in (self.ace, ace_call) else 14
        return rank + 2 if self.faces == "ranked" else min(rank + 2, 10)
