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
    'The top type, ' || top.hand_type || ', comes in ' || with_commas(top.ways) || ' of '
    || with_commas(top.total) || ' hands'
    || coalesce(' and a low in ' || as_percent(lows.p_low, 1), '')
    || '; heads-up, a starting hand is worth from ' || as_percent(starts.least, 2)
    || ' of the pot (' || starts.worst || ') to ' || as_percent(starts.most, 2)
    || ' (' || starts.best || ').' as headline
from mambo_high_hands as top
inner join lows using (variant)
inner join starts using (variant)
where top.hand_type_order = 1
