-- Every night reaches the smallest size of pot, and no more nights reach a larger one.
select
    variant,
    p.pot_size,
    p.hits
from in_between_largest_pots as p
inner join simulations as s using (variant)
where s.dataset = 'in_between_nights'
window rising as (partition by variant order by p.pot_size)
qualify coalesce(p.hits > lag(p.hits) over rising, p.hits != s.rounds)
