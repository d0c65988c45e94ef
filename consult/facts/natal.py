"""The names that fact cards take from the engine."""

from jyotisha.accounts.charts.natal import natal_of
from jyotisha.judgement.natal import LAST_DATE, ONE_YEAR, Dasha, Natal, Transit, dasha_shift

__all__ = ["LAST_DATE", "ONE_YEAR", "Dasha", "Natal", "Transit", "dasha_shift", "natal_of"]
