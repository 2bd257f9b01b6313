-- One row per pattern of meld sizes: the ten-card hands that make gin that way. A run of six or
-- more counts as shorter runs. A few hands fit both patterns, and are in both rows.
-- key: variant, meld_pattern
-- example: select meld_pattern, ways, both_pattern_ways from gin_meld_patterns
-- where variant = 'standard'
select
    r.variant,
    p.meld_pattern,
    p.ways,
    p.both_pattern_ways,
    choose(52, 10) as total,
    p.ways / total as probability
from gin_pattern_counts as p
inner join gin_rules as r using (high_ace)
