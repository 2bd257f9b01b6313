-- The wins, pushes and losses add up to every ordered deal of three cards from the shoe.
select
    variant,
    (v.rules ->> 'decks')::integer as decks,
    sum(s.total) as deals
from red_dog_by_spread as s
inner join variants as v using (variant)
where v.game = 'red_dog'
group by variant, decks
having
    deals != 6 * choose(52 * decks, 3)
    or bool_or(s.win_ways + s.push_ways + s.lose_ways != s.total)
