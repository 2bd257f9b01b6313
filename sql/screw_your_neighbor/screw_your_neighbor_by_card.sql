-- One row per heads-up player and card dealt: how the hand ends when both play the equilibrium.
-- key: variant, heads_up_role, card
-- example: select card, p_win, p_tie from screw_your_neighbor_by_card
-- where variant = 'ace_high' and heads_up_role = 'dealer'
with sides as (
    select
        variant,
        unnest(['opponent', 'dealer']) as heads_up_role,
        unnest([opponent_card, dealer_card]) as card,
        unnest([opponent_card_order, dealer_card_order]) as card_order,
        winner,
        ways
    from raw.screw_your_neighbor_equilibrium_deals
)

select
    variant,
    heads_up_role,
    card,
    card_order,
    coalesce(sum(ways) filter (winner = heads_up_role), 0) / sum(ways) as p_win,
    coalesce(sum(ways) filter (winner = 'tie'), 0) / sum(ways) as p_tie,
    coalesce(sum(ways) filter (winner not in (heads_up_role, 'tie')), 0) / sum(ways) as p_lose
from sides
group by variant, heads_up_role, card, card_order
