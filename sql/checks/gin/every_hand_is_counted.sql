-- The hands of each size from 6 to 13 add up to its binomial, by deadwood and by unmelded cards.
with counted as (
    select
        variant,
        hand_size,
        sum(ways) as hands
    from gin_deadwood
    group by variant, hand_size
    union all
    select
        variant,
        hand_size,
        sum(ways) as hands
    from gin_unmelded
    group by variant, hand_size
)

select
    variant,
    hand_size,
    hands
from counted
qualify hands != choose(52, hand_size) or count(*) over (partition by variant) != 2 * 8
