-- One row per variant: the rules that only the tables use.
-- key: variant
select
    variant,
    json_extract(rules, 'high_order')::varchar[] as high_order,
    json_extract(rules, 'ante')::bigint as ante,
    json_extract(rules, 'bet')::bigint as bet
from game.variants
