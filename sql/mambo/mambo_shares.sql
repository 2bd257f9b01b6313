-- One row per three-card starting hand and table size in the variant's listed_table_sizes: its
-- simulated share of the pot, to four decimals, when everyone stays to the showdown. Here rounds is
-- how often the hand was dealt. Two players also have the exact share.
-- key: variant, players, starting_hand
-- example: select players, simulated_equity, simulated_equity_low, simulated_equity_high
-- from mambo_shares where variant = 'standard' and starting_hand = 'Ks Kh 7d'
with means as (
    select
        variant,
        players,
        starting_hand,
        dealt,
        parts / (24 * dealt) as mean,
        nullif(mean_margin(dealt, parts, parts_squared), 0) / 24 as margin,
        -- For results that are few or all alike: no share varies more than all or nothing does.
        coalesce(mean - margin, wilson(parts / 24, dealt, -1)) as low,
        coalesce(mean + margin, wilson(parts / 24, dealt, 1)) as high
    from mambo_seat_totals
)

select
    variant,
    m.players,
    starting_hand,
    if(m.players = 2, exact.equity, null) as equity,
    round(m.mean, 4) as simulated_equity,
    floor(1e4 * greatest(m.low, 0)) / 1e4 as simulated_equity_low,
    ceil(1e4 * least(m.high, 1)) / 1e4 as simulated_equity_high,
    m.dealt as rounds,
    runs.seed
from means as m
inner join mambo_heads_up as exact using (variant, starting_hand)
inner join game.simulations as runs using (variant)
