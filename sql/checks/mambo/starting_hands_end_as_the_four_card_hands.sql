-- Starting hands with their shared cards make each four-card hand four times, high and low.
with ended as (
    select
        variant,
        unnest([
            'straight flush', 'three of a kind', 'straight', 'flush', 'pair', 'high card', 'no low'
        ]) as ending,
        mambo_heads_up.holdings * unnest([
            s.straight_flush_ways, s.three_of_a_kind_ways, s.straight_ways, s.flush_ways,
            s.pair_ways, s.high_card_ways, s.total - s.low_ways
        ]) as ways
    from mambo_starting_hands as s
    inner join mambo_heads_up using (variant, starting_hand)
    union all
    select
        variant,
        hand_type as ending,
        -4 * ways as ways
    from mambo_high_hands
    union all
    select
        variant,
        low_hand as ending,
        -4 * ways as ways
    from mambo_lows
    where low_hand = 'no low'
)

select
    variant,
    ending,
    sum(ways) as surplus
from ended
group by variant, ending
having surplus != 0
