"""The yogas that bear on a matter. One that most charts have says little about any of them."""

from collections.abc import Iterator

from jyotisha.judgement.findings import Finding
from jyotisha.judgement.horoscope import Horoscope
from jyotisha.judgement.matters import Factors
from jyotisha.judgement.yogas import FROM_THE_ASCENDANT, OF_THE_WHOLE_CHART, SHARES, WORTH


def of_yogas(chart: Horoscope, factors: Factors) -> Iterator[Finding]:
    involved = {chart.lord(factors.house), *chart.occupants(factors.house)}
    for name, bodies in chart.yogas.items():
        if name in FROM_THE_ASCENDANT and not chart.is_timed:
            continue
        if name in factors.yogas or (name not in OF_THE_WHOLE_CHART and involved.intersection(bodies)):
            effect = round(WORTH[name] * (1 - SHARES[name]), 2)
            yield Finding(f"{name}_yoga", effect, placements=tuple(map(chart.place, bodies)), amount=SHARES[name])
