-- One row per class of five-card hand.
-- key: hand_type
select
    hand_type,
    hand_type_order::bigint as hand_type_order,
    count(*) as ways
from raw.let_it_ride_hands
group by hand_type, hand_type_order
