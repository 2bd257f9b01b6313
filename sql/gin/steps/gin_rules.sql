-- One row per variant: the rules that tables need.
-- key: variant
select
    variant,
    json_extract_string(rules, 'ace') = 'high_or_low' as high_ace,
    json_extract_string(rules, 'knock_limit')::integer as knock_limit
from game.variants
