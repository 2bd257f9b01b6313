-- A Kelly stake is zero unless the bet makes a profit, and is otherwise where growth stops rising.
with stakes as (
    select
        variant,
        p_win,
        p_post,
        p_lose,
        ev,
        kelly_fraction
    from in_between_by_cards
    union all
    select
        variant,
        p_win,
        p_post,
        p_lose,
        ev,
        kelly_fraction
    from in_between_by_spread
)

select
    variant,
    ev,
    kelly_fraction,
    round((p_win - p_lose - ev) / p_post) as post_cost
from stakes
where case
    when ev <= 0 then kelly_fraction != 0
    else kelly_fraction * post_cost >= 1 or not near(
        p_win / (1 + kelly_fraction),
        p_post * post_cost / (1 - post_cost * kelly_fraction) + p_lose / (1 - kelly_fraction)
    )
end
