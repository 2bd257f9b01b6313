-- One row per table size, seat and situation that arises under the local equilibrium: the chance
-- of losing by keeping and by swapping. With two players it is the heads-up equilibrium, and a
-- shared tie counts as half a loss.
-- key: variant, players, seat, earlier_actions, gave_up, card
-- example: select card, p_lose_keep, p_lose_swap, decision from screw_your_neighbor_decisions
-- where variant = 'ace_high' and players = 2 and earlier_actions = 'keep'
select
    variant,
    players,
    seat,
    earlier_actions,
    coalesce(gave_up, 'none') as gave_up,
    coalesce(gave_up_order, 0) as gave_up_order,
    card,
    card_order,
    case p_swap when 0 then 'keep' when 1 then 'swap' else 'mix' end as decision,
    p_swap,
    keep_lose_ways / ways as p_lose_keep,
    swap_lose_ways / ways as p_lose_swap,
    ways / total as probability
from raw.screw_your_neighbor_situations
where strategy = 'local_equilibrium' and ways > 0
