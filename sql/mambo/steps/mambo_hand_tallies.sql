-- One row per high, low and kind of low: how many four-card hands make them together.
-- key: variant, high_strength, low_strength, low_kind
select
    variant,
    hand_type,
    high_ranks,
    high_strength,
    low_hand,
    low_type,
    low_kind,
    low_strength,
    count(*) as ways
from raw.mambo_hands
group by all
