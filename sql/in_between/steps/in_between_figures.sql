-- One row per published figure, with ours.
-- key: figure
with printed (figure, relation, published, tolerance, erratum, computed) as (
    values
    (
        'Wins on a 2 and a 10, of 50, with ranked faces', 'equals', 28, 0, null,
        (
            select 50 * c.win_ways / c.total from in_between_by_cards as c
            where c.variant = 'standard' and c.low_card = '2' and c.high_card = '10'
        )
    ),
    (
        'Chance of a win on a difference of 7', 'above', 0.5, 0,
        'Six ranks lie between, which is 24 of 50 cards. A difference of 8 wins more than half.',
        (
            select s.p_win from in_between_by_spread as s
            where s.variant = 'standard' and s.difference = 7
        )
    )
)

select
    figure,
    '"The deceptive game: Inbetweenies"' as source,
    relation,
    published,
    tolerance,
    computed,
    erratum
from printed
where computed is not null
