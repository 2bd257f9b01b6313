-- One row per table size, strategy, seat and what the player has seen: the cards to swap.
-- A row of probability 0 says how to answer another player's departure from the strategy.
-- key: variant, players, strategy, seat, earlier_actions, gave_up
-- example: select earlier_actions, swaps, probability from screw_your_neighbor_policies
-- where variant = 'ace_high' and players = 4 and strategy = 'equilibrium' and seat = 4
-- and gave_up = 'none' and probability > 0
select
    variant,
    players,
    strategy,
    seat,
    earlier_actions,
    gave_up,
    gave_up_order,
    swaps,
    swap_threshold,
    probability
from screw_your_neighbor_swaps
where players is not null
