"""The rules and weights. Those that readings share are in `jyotisha.judgement`.

Any change to this file needs a new VERSION there, which results are stored with.
"""

from dataclasses import dataclass

from jyotisha.judgement.activity import ASPECTS, POINT, POINTS, VERSION
from jyotisha.judgement.matters import FACTORS, Matter
from rectification.scoring.evidence import Domain

__all__ = ["ASPECTS", "POINT", "POINTS", "SIGNS", "USUAL_AGES", "VERSION", "Signs"]

MATTERS = {
    Domain.EDUCATION: Matter.STUDY,
    Domain.RELOCATION: Matter.RELOCATION,
    Domain.RELATIONSHIP: Matter.RELATIONSHIP,
    Domain.CAREER: Matter.CAREER,
    Domain.FINANCE: Matter.WEALTH,
    Domain.HEALTH: Matter.HEALTH,
    Domain.CHILDREN: Matter.CHILDREN,
}
FACTORS_OF = {domain: FACTORS[matter] for domain, matter in MATTERS.items()}


@dataclass(frozen=True)
class Signs:
    """What stands for a domain: its houses, in D1 and in each of its divisional charts, and its arudhas."""

    houses: tuple[int, ...]
    divisions: tuple[int, ...]
    arudhas: tuple[int, ...] = ()


SIGNS = {domain: Signs(each.houses, each.divisions, each.arudhas) for domain, each in FACTORS_OF.items()}
USUAL_AGES = {domain: factors.usual_ages for domain, factors in FACTORS_OF.items()}

# The share of events taken to be misdated or unrelated to the chart, so that one event cannot rule a minute out.
STRAY_EVENTS = 0.1
# The share of answers taken to be slips.
STRAY_ANSWERS = 0.02

RANGE_SUPPORT = 0.8
GATE_ITEMS = 4
GATE_DOMAINS = 3
