-- By cards and by spread, the wins, posts and losses add up to every ordered deal of three cards.
with counts as (
    select
        variant,
        'cards' as counted_by,
        win_ways + post_ways + lose_ways as outcomes,
        total
    from in_between_by_cards
    union all
    select
        variant,
        'spread' as counted_by,
        win_ways + post_ways + lose_ways as outcomes,
        total
    from in_between_by_spread
)

select
    c.variant,
    c.counted_by,
    sum(c.total) as deals
from counts as c
inner join variants as v on v.game = 'in_between' and c.variant = v.variant
group by c.variant, c.counted_by, v.rules
having deals != 6 * choose(52 * (v.rules ->> 'decks')::int, 3) or bool_or(c.outcomes != c.total)
