from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from jyotisha.astro.zodiac import BODIES
from jyotisha.judgement.engine import judge
from jyotisha.judgement.findings import TRANSIT, Finding, Placement
from jyotisha.judgement.matters import VERSION, Matter
from jyotisha.ops.batch import Answer, Batch, BatchCommand, plain
from jyotisha.ops.chart_request import ChartRequest, CoveredDay
from jyotisha.problems import Problem


class Request(BaseModel):
    chart: ChartRequest = Field(description='{"utc": …, "lat": …, "lon": …, "zone": …, "margin": minutes}')
    matter: Annotated[Matter, BeforeValidator(lambda value: plain(value).lower())] = Field(
        description=", ".join(Matter)
    )
    start: CoveredDay = Field(alias="from", description="the first day on which to look for windows")
    end: CoveredDay = Field(alias="to", description="the last")


def _placement(place: Placement) -> Answer:
    chart = "transit" if place.division == TRANSIT else f"D{place.division}"
    return {"body": BODIES[place.body], "chart": chart, "sign": place.sign, "house": place.house}


def _finding(finding: Finding) -> Answer:
    particulars = {"house": finding.house, "detail": finding.detail or None, "amount": finding.amount}
    return {
        "rule": finding.rule,
        "effect": finding.effect,
        "holds": finding.holds,
        "placements": [_placement(place) for place in finding.placements],
        **{name: value for name, value in particulars.items() if value is not None},
    }


def judge_matter(given: Request) -> Answer:
    natal = given.chart.natal
    if given.end < given.start:
        raise Problem("invalid_request", "to: the date may not be before `from`")
    if given.end < natal.born:
        raise Problem("invalid_request", "to: the date may not be before the birth")
    found = judge(natal, given.matter, max(given.start, natal.born), given.end)
    return {
        "promise": found.promise,
        "counted_from": BODIES[found.origin],
        "findings": [_finding(finding) for finding in found.findings],
        "windows": [
            {
                "start": str(window.start),
                "end": str(window.end),
                "tone": window.tone,
                "activity": window.activity,
                "reasons": [_finding(reason) for reason in window.reasons],
            }
            for window in found.windows
        ],
        "version": VERSION,
    }


def _describe(answer: Answer) -> str:
    lines = [f"Promise: {answer['promise']}", "", "Findings (* changes within the birth window)"]
    for finding in answer["findings"]:
        bodies = ", ".join(
            f"{place['body']} in {place['chart']} house {place['house']}" for place in finding["placements"]
        )
        lines.append(
            f"  {finding['effect']:+.2f}{' ' if finding['holds'] else '*'} {finding['rule']}  {bodies}".rstrip()
        )
    lines += ["", "Windows, best first"]
    for window in answer["windows"]:
        reasons = ", ".join(list(dict.fromkeys(reason["rule"] for reason in window["reasons"]))[:4])
        lines.append(f"  {window['start']} to {window['end']}  {window['tone']}: {reasons}")
    return "\n".join(lines)


class Command(BatchCommand):
    help = "Judge one matter in a chart: its promise, the findings behind it, and its windows."
    batch = Batch(Request, judge_matter, _describe)
