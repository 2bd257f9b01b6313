-- One row per table size and seat: the local equilibrium as a threshold and a sentence.
-- key: variant, players, seat
-- example: select seat, advice from screw_your_neighbor_advice
-- where variant = 'ace_high' and players = 5
with arising as (
    select
        variant,
        players,
        seat,
        s.card,
        s.card_order,
        s.keep_lose_ways,
        s.swap_lose_ways,
        s.lose_ways,
        s.total,
        p.swaps,
        p.swap_threshold,
        r.first_loses,
        s.p_swap > 0.5 as swapped,
        case
            when s.earlier_actions != 'swap' then s.earlier_actions
            when s.card_order < s.gave_up_order then 'behind'
            when s.card_order = s.gave_up_order and not r.first_loses then 'level'
            else 'safe'
        end as standing
    from raw.screw_your_neighbor_situations as s
    inner join screw_your_neighbor_policies as p using (variant, players, strategy, seat)
    inner join screw_your_neighbor_settings as r using (variant)
    where strategy = 'local_equilibrium' and s.ways > 0 and p.earlier_actions in ('none', 'keep')
),

-- Only some cards are ever passed on, and the usual threshold serves if it fits those.
exceptions as (
    select
        variant,
        players,
        seat,
        bool_or(standing = 'behind' and swapped != (card_order <= swap_threshold)) as differs,
        max(card_order) filter (standing = 'behind' and swapped) as passed_threshold,
        arg_max(card, card_order) filter (standing = 'behind' and swapped) as passed_card,
        min(card_order) filter (standing = 'level' and not swapped) as level_kept,
        arg_min(card, card_order) filter (standing = 'level' and not swapped) as level_card
    from arising
    group by variant, players, seat
)

select
    variant,
    players,
    seat,
    a.swaps,
    a.swap_threshold,
    any_value(concat(
        'Swap ' || a.swaps,
        if(e.differs, ' (after a swap, ' || coalesce('up to ' || e.passed_card, 'none') || ')', ''),
        if(seat > 1, ', but keep if you gave up a lower card', ''),
        case
            when seat > 1 and a.first_loses then ' or an equal one'
            when e.level_kept <= e.passed_threshold
                then ', or an equal one of ' || e.level_card || ' or more'
        end,
        '.'
    )) as advice,
    round(sum(
        case
            when a.standing in ('none', 'keep') then a.lose_ways
            when a.standing = 'safe' then a.keep_lose_ways
            when a.standing = 'level' and a.card_order >= e.level_kept then a.keep_lose_ways
            when a.standing != 'block' and e.differs
                then if(a.card_order <= e.passed_threshold, a.swap_lose_ways, a.keep_lose_ways)
            when a.card_order <= a.swap_threshold then a.swap_lose_ways
            else a.keep_lose_ways
        end - a.lose_ways
    ) / any_value(a.total), 12) as advice_cost
from arising as a
inner join exceptions as e using (variant, players, seat)
group by variant, players, seat, a.swaps, a.swap_threshold
