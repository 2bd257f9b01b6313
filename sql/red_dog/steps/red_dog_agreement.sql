-- One row per start and result. Every simulated edge is a sum over these counts.
-- key: variant, comparison
with expected as (
    select
        variant,
        start,
        result,
        ways / sum(ways) over (partition by variant) as probability
    from raw.red_dog_plays
    where strategy = 'optimal'
),

simulated as (
    select
        variant,
        start,
        result,
        sum(hits) as hits
    from red_dog_tallies
    group by variant, start, result
)

select
    variant,
    start || ', ' || result as comparison,
    coalesce(s.hits, 0) as hits,
    sum(s.hits) over (partition by variant) as trials,
    1 as dependence,
    coalesce(e.probability, 0) as probability
from expected as e
full join simulated as s using (variant, start, result)
