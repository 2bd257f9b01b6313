-- Each way of sorting the four-card hands counts every one of them once.
with counts as (
    select
        'high hands of ' || variant as counted,
        ways,
        total
    from mambo_high_hands
    union all
    select
        'distinct highs of ' || variant as counted,
        ways,
        total
    from mambo_distinct_highs
    union all
    select
        'lows of ' || variant as counted,
        ways,
        total
    from mambo_lows
    union all
    select
        'low kinds of ' || variant as counted,
        ways,
        total
    from mambo_low_kinds
    union all
    select
        'high by low of ' || variant as counted,
        ways,
        total
    from mambo_high_by_low
    union all
    select
        'classes' as counted,
        ways,
        total
    from mambo_classes
    union all
    select
        type_ranking as counted,
        straight_flush_ways + three_of_a_kind_ways + straight_ways + flush_ways + pair_ways
        + high_card_ways as ways,
        total
    from mambo_type_rankings
)

select
    counted,
    sum(ways) as hands
from counts
group by counted
having hands != choose(52, 4) or bool_or(total != choose(52, 4))
