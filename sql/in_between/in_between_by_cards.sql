-- One row per pair of face-up ranks: what the third card does.
-- key: variant, low_card, high_card
-- example: select p_win, p_post, p_lose, ev from in_between_by_cards
-- where variant = 'standard' and low_card = '2' and high_card = '10'
select
    variant,
    low_card,
    high_card,
    low_value as low_card_order,
    high_value as high_card_order,
    difference,
    coalesce(sum(ways) filter (outcome = 'win'), 0) as win_ways,
    coalesce(sum(ways) filter (outcome = 'post'), 0) as post_ways,
    coalesce(sum(ways) filter (outcome = 'lose'), 0) as lose_ways,
    sum(ways) as total,
    win_ways / total as p_win,
    post_ways / total as p_post,
    lose_ways / total as p_lose,
    sum(ways * profit) / total as ev
from raw.in_between_outcomes
group by variant, low_card, high_card, low_value, high_value, difference
