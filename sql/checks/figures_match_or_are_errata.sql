-- A published figure matches ours, or differs and has its reason.
select
    figure,
    published,
    computed
from published_figures
where verdict = 'unexplained'
