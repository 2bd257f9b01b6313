-- One row per threshold strategy: one bet on every hand with at least this difference, and on each
-- pair that is played as higher or lower at a profit. The counts are of the deals bet on.
-- key: variant, least_difference
-- example: select least_difference, p_bet, p_win, turn_ev from in_between_by_threshold
-- where variant = 'standard' order by turn_ev desc
with turns as (
    select
        variant,
        sum(if(house_rule = 'redeal', 0, total)) as turn_ways,
        sum(if(house_rule = 'lost', total, 0)) as forfeits
    from in_between_hands
    group by variant
),

thresholds as (
    select distinct
        variant,
        difference as least_difference
    from in_between_hands
    where house_rule = 'bet'
),

bets as (
    select
        variant,
        t.least_difference,
        sum(h.win_ways) as win_ways,
        sum(h.post_ways) as post_ways,
        sum(h.lose_ways) as lose_ways,
        sum(h.total) as total,
        sum(h.profit) as profit
    from thresholds as t
    inner join in_between_hands as h using (variant)
    where h.difference >= t.least_difference or (h.pair_call is not null and h.profit > 0)
    group by variant, t.least_difference
)

select
    variant,
    b.least_difference,
    b.win_ways,
    b.post_ways,
    b.lose_ways,
    b.total,
    t.turn_ways,
    b.total / t.turn_ways as p_bet,
    b.win_ways / b.total as p_win,
    b.post_ways / b.total as p_post,
    b.lose_ways / b.total as p_lose,
    b.profit / b.total as ev,
    (b.profit - t.forfeits) / t.turn_ways as turn_ev
from bets as b
inner join turns as t using (variant)
