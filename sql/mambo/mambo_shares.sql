-- One row per three-card starting hand and table size in the variant's listed_table_sizes: its
-- simulated share of the pot, to four decimals, when everyone stays to the showdown. Here rounds is
-- how often the hand was dealt; under 30 give no interval. Two players also have the exact share.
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
        if(dealt >= 30, nullif(mean_margin(dealt, parts, parts_squared), 0), null) / 24 as margin
    from mambo_seat_totals
)

select
    variant,
    m.players,
    starting_hand,
    if(m.players = 2, exact.equity, null) as equity,
    round(m.mean, 4) as simulated_equity,
    -- Written so that an empty margin stays empty: least and greatest would pass over it.
    floor(1e4 * if(m.mean < m.margin, 0, m.mean - m.margin)) / 1e4 as simulated_equity_low,
    ceil(1e4 * if(m.mean + m.margin > 1, 1, m.mean + m.margin)) / 1e4 as simulated_equity_high,
    m.dealt as rounds,
    runs.seed
from means as m
inner join mambo_heads_up as exact using (variant, starting_hand)
inner join game.simulations as runs using (variant)
