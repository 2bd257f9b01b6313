-- One row per rule for the ace and pattern of meld sizes, so that a new variant rereads no hands.
-- key: high_ace, meld_pattern
with fitted as (
    select
        aces.high_ace,
        l.meld_pattern,
        count(*) over (partition by aces.high_ace, l.cards) as patterns
    from raw.gin_layouts as l
    inner join (values (false), (true)) as aces (high_ace) on aces.high_ace or not l.has_high_ace
    group by aces.high_ace, l.cards, l.meld_pattern
)

select
    high_ace,
    meld_pattern,
    count(*) as ways,
    count(*) filter (patterns = 2) as both_pattern_ways
from fitted
group by high_ace, meld_pattern
