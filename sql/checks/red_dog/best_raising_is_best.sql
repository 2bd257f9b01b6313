-- The spreads' returns add up to the best play's edge, and no strategy has a lower edge.
with returns as (
    select
        variant,
        -sum(red_dog_return) as best_edge
    from red_dog_by_spread
    group by variant
)

select
    variant,
    s.strategy,
    s.house_edge,
    r.best_edge
from red_dog_summary as s
inner join returns as r using (variant)
where
    not near(s.house_edge, r.best_edge)
    and (s.strategy = 'optimal' or s.house_edge < r.best_edge)
