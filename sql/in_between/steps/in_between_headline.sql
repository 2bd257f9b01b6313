-- One row per variant: its main result in a sentence.
-- key: variant
select
    variant,
    coalesce(
        'A bet makes a profit only on a difference of '
        || min(difference) filter (ev > 0)
        || ' or more, which is '
        || as_percent(sum(total) filter (ev > 0) / sum(total), 1)
        || ' of deals.',
        'No bet makes a profit.'
    ) as headline
from in_between_by_spread
group by variant
