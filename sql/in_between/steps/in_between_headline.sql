-- One row per variant: its main result in a sentence.
-- key: variant
with profitable as (
    select
        variant,
        min(difference) filter (profit > 0 and house_rule = 'bet') as least_difference,
        bool_or(profit > 0 and house_rule != 'bet') as some_pairs,
        sum(total) filter (profit > 0) / sum(total) as share
    from in_between_hands
    group by variant
),

gaps as (
    select
        variant,
        bool_or(h.profit <= 0 and h.difference >= p.least_difference) as has_gaps
    from in_between_hands as h
    inner join profitable as p using (variant)
    group by variant
),

big_pots as (
    select
        variant,
        b.estimate_low,
        b.estimate_high,
        (v.rules ->> 'players')::int * (v.rules ->> 'ante')::int as opening_pot
    from in_between_largest_pots as b
    inner join game.variants as v using (variant)
    where b.pot_size = 400 and opening_pot < 400
)

select
    variant,
    coalesce(
        'A bet makes a profit only on '
        || concat_ws(
            ' and on ',
            if(g.has_gaps, 'some hands with ', '')
            || 'a difference of ' || p.least_difference || ' or more',
            if(p.some_pairs, 'some pairs', null)
        )
        || ', which is ' || as_percent(p.share, 1) || ' of deals.',
        'No bet makes a profit.'
    )
    || coalesce(
        ' In mixed company, a pot of ' || b.opening_pot || ' reaches 400 on '
        || as_percent(b.estimate_low, 2) || ' to ' || as_percent(b.estimate_high, 2)
        || ' of nights.',
        ''
    ) as headline
from profitable as p
inner join gaps as g using (variant)
left join big_pots as b using (variant)
