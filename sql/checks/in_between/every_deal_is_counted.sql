-- The wins, posts and losses add up to every ordered deal of three cards.
select
    variant,
    sum(total) as deals
from in_between_by_spread
group by variant
having deals != 6 * choose(52, 3) or bool_or(win_ways + post_ways + lose_ways != total)
