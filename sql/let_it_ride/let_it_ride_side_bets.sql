-- One row per side bet: what it costs, and what its best hand must pay to make it a fair bet.
-- key: variant, side_bet
-- example: select side_bet, house_edge, break_even_prize from let_it_ride_side_bets
-- where variant = 'standard'
with sums as (
    select
        variant,
        side_bet,
        profit_denominator as unit,
        sum(ways) as total,
        coalesce(sum(ways) filter (profit_numerator > 0), 0) as wins,
        -sum(ways * profit_numerator) as lost,
        sum(ways::hugeint * profit_numerator * profit_numerator) as squares,
        sum(ways) filter (hand_type_order = 1) as top_ways,
        -sum(ways * profit_numerator) filter (hand_type_order > 1) as lost_on_the_rest
    from raw.let_it_ride_bonuses
    group by variant, side_bet, profit_denominator
)

select
    variant,
    side_bet,
    unnest(edge(lost, total * unit)),  -- noqa: AL03
    lost / (total * unit) as element_of_risk,
    deviation(total, lost, squares) / unit as std_dev,
    wins / total as hit_rate,
    if(lost_on_the_rest >= -top_ways * unit, lost_on_the_rest / (top_ways * unit), null)
        as break_even_pays,
    break_even_pays + 1 as break_even_prize
from sums
