-- One row per variant: the rules that the views need.
-- key: variant
select
    variant,
    json_extract_string(rules, 'ties') = 'first' as first_loses,
    json_extract_string(rules, 'lives')::int as lives
from game.variants
