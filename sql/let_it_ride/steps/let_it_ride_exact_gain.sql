-- One row per variant: the exact gain from seeing one other hand.
-- key: variant
select
    variant,
    1 as hands_seen,
    sum(gain_numerator) / (sum(ways) * gain_denominator) as information_gain,
    sum(helped_ways) / sum(ways) as p_helped
from raw.let_it_ride_one_hand_seen
group by variant, gain_denominator
