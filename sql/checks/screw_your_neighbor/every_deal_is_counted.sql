-- Each of the 169 pairs of thresholds shares out every ordered deal of three cards.
select
    variant,
    count(*) as pairs
from screw_your_neighbor_thresholds
group by variant
having
    pairs != 13 * 13
    or bool_or(total != 6 * choose(52, 3))
    or bool_or(dealer_win_ways + opponent_win_ways + tie_ways != total)
