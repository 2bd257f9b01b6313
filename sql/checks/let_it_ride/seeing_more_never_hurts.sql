-- Seeing a shared card gains at least nothing, and no more than seeing both.
select
    variant,
    seen_early,
    information_gain
from let_it_ride_shared_cards_seen
qualify
    information_gain < 0
    or information_gain
    > max(information_gain) filter (seen_early = 'both shared cards') over (partition by variant)
