-- One row per final hand: how many five-card hands make it, and what the main bet pays on it.
-- key: variant, hand_type
-- example: select hand_type, ways, pays from let_it_ride_final_hands where variant = 'standard'
select
    o.variant,
    hand_type,
    h.hand_type_order,
    h.ways,
    sum(h.ways) over (partition by o.variant) as total,
    h.ways / total as probability,
    o.profit_numerator / o.profit_denominator as pays
from let_it_ride_class_counts as h
inner join raw.let_it_ride_outcomes as o using (hand_type)
where o.strategy = 'optimal' and o.bets_left = 1
