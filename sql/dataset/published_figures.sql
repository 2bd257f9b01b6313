-- One row per figure that others have published, beside ours, with the reason for any difference.
-- key: game, figure
-- example: select figure, published, computed from published_figures where verdict = 'erratum'
with compared as (
    select
        figure,
        source,
        relation,
        published::double as published,
        computed::double as computed,
        tolerance::double as tolerance,
        erratum,
        case relation
            when 'equals' then abs(computed - published) <= tolerance + 1e-12
            when 'above' then computed > published
            when 'below' then computed < published
            when 'at least' then computed >= published
            when 'at most' then computed <= published
        end as agrees
    from game.figures
)

select
    (select any_value(listed.game) from game.variants as listed) as game,
    figure,
    source,
    relation,
    published,
    computed,
    tolerance,
    case
        when agrees and erratum is null then 'matches'
        when not agrees and erratum is not null then 'erratum'
        else 'unexplained'
    end as verdict,
    coalesce(erratum, 'Our figure agrees.') as explanation
from compared
