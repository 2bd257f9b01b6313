-- Best play reaches each final hand in all 120 orders of the five-card hands that make it, and
-- those are all the hands there are.
select
    variant,
    hand_type,
    sum(r.ways) as deals
from let_it_ride_final_hands as h
full join let_it_ride_returns as r using (variant, hand_type)
group by variant, hand_type, h.ways, h.total
having deals is distinct from 120 * h.ways or h.total != choose(52, 5)
