-- Each simulation agrees with its exact value.

-- A comparison is the sum (hits) of trials that each lie between 0 and 1 with mean `probability`,
-- and that depend on each other only within groups of at most `dependence`, such as one shoe.
-- At any size, the chance that trials / dependence * divergence exceeds b is under 2 exp(-b)
-- (Hoeffding 1963, with Hölder's inequality for the groups). The bound shares a chance of 1e-7
-- among a game's comparisons, so an honest build of up to nine games fails under once in a million.
with shares as (
    select
        variant,
        comparison,
        probability,
        hits / trials as share,
        trials / dependence as independent_trials,
        ln(2e7 * count(*) over ()) as bound
    from game.agreement
    where trials > 0
)

select
    variant,
    comparison,
    probability,
    share
from shares
where case
    when share is null or probability is null or share not between 0 and 1 then true
    when probability <= 0 then share > 0
    when probability >= 1 then not near(share, probability)
    else independent_trials * (
        share * ln(greatest(share, 1e-300) / probability)
        + (1 - share) * ln(greatest(1 - share, 1e-300) / (1 - probability))
    ) > bound
end
