-- One row per variant: its main result in a sentence.
-- key: variant
select
    variant,
    'Of ' || with_commas(gin.total) || ' ten-card deals, ' || with_commas(gin.ways)
    || ' are gin, which is 1 in ' || with_commas(gin.dealt_one_in) || ', and 1 in '
    || with_commas(knock.dealt_one_in) || ' is within the knock limit.' as headline
from gin_chances as gin
inner join gin_chances as knock using (variant)
where gin.deal_kind = 'gin' and knock.deal_kind = 'knock or gin'
