"""The rules and weights. Any change to this file needs a new VERSION, which results are stored with."""

from dataclasses import dataclass

from rectification.scoring.evidence import Domain
from rectification.scoring.result import Rule

VERSION = "1"


@dataclass(frozen=True)
class Signs:
    """What stands for a domain: its houses, in D1 and in each of its divisional charts, and its arudhas."""

    houses: tuple[int, ...]
    divisions: tuple[int, ...]
    arudhas: tuple[int, ...] = ()  # by house; the upapada (UL) is the arudha of the twelfth


SIGNS = {
    Domain.EDUCATION: Signs(houses=(4, 5, 9), divisions=(24,)),
    Domain.RELOCATION: Signs(houses=(4, 12), divisions=(4,)),
    Domain.RELATIONSHIP: Signs(houses=(7,), divisions=(9,), arudhas=(7, 12)),
    Domain.CAREER: Signs(houses=(10,), divisions=(10,), arudhas=(10,)),
    Domain.FINANCE: Signs(houses=(2, 11), divisions=(2, 11)),
    Domain.HEALTH: Signs(houses=(6, 8, 12), divisions=(30,)),
    Domain.CHILDREN: Signs(houses=(5,), divisions=(7,)),
}

# A domain's activity is exp(POINT × its points). These are the points for each link; their total must fit in a byte.
POINT = 0.1
POINTS = {
    # A Vimshottari lord has a link for owning, and one for occupying, any of the houses, in each chart.
    Rule.MAHADASHA: 7,
    Rule.ANTARDASHA: 10,
    Rule.PRATYANTARDASHA: 7,
    # A Narayana sign has a link for being one of the houses in D1, and one for being one of the arudhas.
    Rule.NARAYANA_MAHADASHA: 4,
    Rule.NARAYANA_ANTARDASHA: 5,
    # A transiting planet has a link for occupying or aspecting one of the houses in D1.
    Rule.JUPITER_TRANSIT: 4,
    Rule.SATURN_TRANSIT: 4,
}

# The houses that a transit touches, counted from the planet's own sign as 1.
ASPECTS = {Rule.JUPITER_TRANSIT: (1, 5, 7, 9), Rule.SATURN_TRANSIT: (1, 3, 7, 10)}

# When such events usually happen, as {age: memorable events a year}, joined by straight lines. These are estimates.
USUAL_AGES = {
    Domain.EDUCATION: {0: 0.005, 5: 0.02, 6: 0.15, 14: 0.2, 17: 0.35, 23: 0.35, 27: 0.08, 35: 0.02, 60: 0.005},
    Domain.RELOCATION: {0: 0.04, 15: 0.05, 18: 0.2, 32: 0.2, 42: 0.1, 60: 0.04},
    Domain.RELATIONSHIP: {0: 0.001, 14: 0.002, 20: 0.18, 32: 0.18, 42: 0.06, 60: 0.02},
    Domain.CAREER: {0: 0.001, 15: 0.003, 22: 0.25, 38: 0.22, 55: 0.1, 65: 0.06, 75: 0.01},
    Domain.FINANCE: {0: 0.001, 16: 0.005, 24: 0.15, 45: 0.15, 70: 0.06},
    Domain.HEALTH: {0: 0.04, 15: 0.04, 20: 0.07, 40: 0.08, 70: 0.16},
    Domain.CHILDREN: {0: 0.0005, 17: 0.001, 24: 0.1, 34: 0.1, 42: 0.03, 50: 0.002},
}

# The share of events taken to be misdated or unrelated to the chart, so that one event cannot rule a minute out.
STRAY_EVENTS = 0.1
# The share of answers taken to be slips.
STRAY_ANSWERS = 0.02

RANGE_SUPPORT = 0.8
GATE_ITEMS = 4
GATE_DOMAINS = 3
