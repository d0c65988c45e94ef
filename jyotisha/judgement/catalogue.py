"""The id of every rule for a matter, a window, a month or a year. `days` and `match` list their own."""

from jyotisha.judgement import mangal
from jyotisha.judgement.rules.weights import EFFECTS
from jyotisha.judgement.seasons import ACTIVITY_RULES
from jyotisha.judgement.yogas import WORTH

RULES = (*EFFECTS, *(f"{name}_yoga" for name in WORTH), *mangal.RULES, *ACTIVITY_RULES)
