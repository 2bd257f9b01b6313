-- One row per pattern of meld sizes: the ten-card hands that make gin that way. A run of six or
-- more counts as shorter runs. A few hands fit both patterns, and are in both rows.
-- key: variant, meld_pattern
-- example: select meld_pattern, ways, both_pattern_ways from gin_meld_patterns
-- where variant = 'standard'
with fitted as (
    select
        r.variant,
        l.meld_pattern,
        count(*) over (partition by r.variant, l.cards) as patterns
    from raw.gin_layouts as l
    inner join gin_rules as r on r.high_ace or not l.has_high_ace
    group by r.variant, l.cards, l.meld_pattern
)

select
    variant,
    meld_pattern,
    count(*) as ways,
    count(*) filter (patterns = 2) as both_pattern_ways,
    choose(52, 10) as total,
    ways / total as probability
from fitted
group by variant, meld_pattern
