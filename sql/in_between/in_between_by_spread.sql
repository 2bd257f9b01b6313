-- One row per difference between the face-up cards: what the third card does.
-- key: variant, difference
-- example: select difference, p_win, ev from in_between_by_spread where variant = 'standard'
select
    variant,
    difference,
    greatest(difference - 1, 0) as spread,
    coalesce(sum(ways) filter (outcome = 'win'), 0) as win_ways,
    coalesce(sum(ways) filter (outcome = 'post'), 0) as post_ways,
    coalesce(sum(ways) filter (outcome = 'lose'), 0) as lose_ways,
    sum(ways) as total,
    win_ways / total as p_win,
    post_ways / total as p_post,
    lose_ways / total as p_lose,
    sum(ways * profit) / total as ev
from raw.in_between_outcomes
group by variant, difference
