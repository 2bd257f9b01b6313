-- One row per variant: its main result in a sentence.
-- key: variant
with lows as (
    select
        variant,
        sum(ways) filter (low_hand != 'no low') / sum(ways) as p_low
    from mambo_lows
    group by variant
),

starts as (
    select
        variant,
        arg_min(starting_hand, starting_hand_order) as best,
        max(equity) as most,
        arg_max(starting_hand, starting_hand_order) as worst,
        min(equity) as least
    from mambo_heads_up
    group by variant
)

select
    variant,
    'Of ' || with_commas(top.total) || ' hands, ' || with_commas(top.ways) || ' make the top type, '
    || top.hand_type || coalesce(', and ' || as_percent(lows.p_low, 1) || ' make a low', '')
    || '; heads-up, the best start, ' || starts.best || ', takes ' || as_percent(starts.most, 1)
    || ' of the pot and the worst, ' || starts.worst || ', ' || as_percent(starts.least, 1) || '.'
        as headline
from mambo_high_hands as top
inner join lows using (variant)
inner join starts using (variant)
where top.hand_type_order = 1
