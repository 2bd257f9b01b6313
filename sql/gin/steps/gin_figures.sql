-- One row per published figure, with ours.
-- key: figure
with listed as (
    select
        count(distinct cards) as hands,
        count(distinct cards) filter (not has_spade_in_set_of_three) as with_one_set_of_three
    from raw.gin_layouts
    where not has_high_ace
),

dealt as (
    select
        mean_deadwood,
        deadwood_std_dev,
        most_deadwood
    from gin_deadwood_summary
    where variant = 'standard' and hand_size = 10
),

article as (
    select
        '"How Many Cards Dealt In Gin Rummy"' as title,
        'The count is too low. Allowing each rank only one of its four three-card sets gives '
        || with_commas(with_one_set_of_three)
        || ', which is the likely cause. The author''s code was not found.' as cause
    from listed
),

printed (figure, source, published, tolerance, erratum, computed) as (
    values
    (
        'Ten-card hands that are gin', (select a.title from article as a), 51200, 0,
        (select a.cause from article as a), (select l.hands from listed as l)
    ),
    (
        'Deals for each one that is gin', (select a.title from article as a), 308984, 1,
        'It follows from the count of gin hands, which is too low.',
        (select choose(52, 10) / l.hands from listed as l)
    ),
    -- These two come from 250,000 simulated deals: allow their rounding and two standard errors.
    (
        'Mean deadwood of a ten-card deal', 'yimmaw.com/blog/post/deadwood-distribution',
        56.6, 0.05 + 0.055, null, (select d.mean_deadwood from dealt as d)
    ),
    (
        'Standard deviation of the deadwood of a ten-card deal',
        'yimmaw.com/blog/post/deadwood-distribution',
        13.76, 0.005 + 0.04, null, (select d.deadwood_std_dev from dealt as d)
    ),
    (
        'Most deadwood in ten cards', 'OpenSpiel, gin_rummy',
        98, 0, null, (select d.most_deadwood from dealt as d)
    )
)

select
    figure,
    source,
    'equals' as relation,
    published,
    tolerance,
    computed,
    erratum
from printed
where computed is not null
