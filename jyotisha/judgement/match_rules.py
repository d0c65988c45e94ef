"""What two Moons make of each other: Ashtakoota's parts, its three doshas and their cancellations."""

from collections.abc import Iterator

from jyotisha.astro.ashtakoota import MOST_POINTS, Moon, score
from jyotisha.astro.zodiac import OWNER
from jyotisha.judgement.findings import Finding

_DOSHAS = ("nadi", "bhakoot", "gana")
RULES = ("koota", *(f"{part}_dosha{ending}" for part in _DOSHAS for ending in ("", "_cancelled")))
# Instinct and constitution matter only in a marriage.
BUSINESS_PARTS = tuple(part for part in MOST_POINTS if part not in ("yoni", "nadi"))
POINTS_PER_EFFECT = 4


def _cancellation(part: str, own: Moon, other: Moon, points: dict[str, float]) -> str:
    same_lord = OWNER[own.sign] == OWNER[other.sign]
    friends = points["graha_maitri"] == MOST_POINTS["graha_maitri"]
    same_star = own.nakshatra == other.nakshatra
    tests = {"same_lord": same_lord, "friendly_lords": friends}
    if part == "nadi":
        tests = {
            "same_star": same_star and own.quarter != other.quarter,
            "same_sign": own.sign == other.sign and not same_star,
            "same_lord": same_lord and own.sign != other.sign,
        }
    return next((name for name, applies in tests.items() if applies), "")


def of_moons(own: Moon, other: Moon, groom_first: bool | None, is_business: bool) -> Iterator[Finding]:
    """A part helps by as much as it is above half its points, and a cancellation gives half of them back."""
    points = score(own, other, groom_first)
    for part in BUSINESS_PARTS if is_business else MOST_POINTS:
        half = MOST_POINTS[part] / 2
        yield Finding("koota", (points[part] - half) / POINTS_PER_EFFECT, detail=part, amount=points[part])
        if part in _DOSHAS and points[part] <= 1:
            if cancellation := _cancellation(part, own, other, points):
                yield Finding(f"{part}_dosha_cancelled", half / POINTS_PER_EFFECT, detail=cancellation)
            else:
                yield Finding(f"{part}_dosha", -0.25)
