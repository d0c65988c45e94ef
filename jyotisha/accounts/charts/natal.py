"""A stored birth revision as the engine's `Natal`."""

from functools import lru_cache

from jyotisha.accounts.models import BirthRevision
from jyotisha.judgement.natal import CACHE_SIZE, Natal

_cached = lru_cache(maxsize=CACHE_SIZE)(Natal)


def natal_of(revision: BirthRevision) -> Natal:
    return _cached(
        revision.instant,
        revision.window_start,
        revision.window_end,
        revision.latitude,
        revision.longitude,
        revision.tzinfo,
        revision.time_unknown,
        revision.conventions,
    )
