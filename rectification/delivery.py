"""A scoring's result in words for someone who knows no astrology."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from jyotisha.accounts.charts import vocabulary
from jyotisha.astro.zodiac import BODIES
from rectification.adoption import CANDIDATES_SHOWN, adoptable_times
from rectification.interview import wording
from rectification.models import Case, Scoring
from rectification.plot import Plot, plot_support
from rectification.scoring import Candidate, Finding, GateFailure, Result, Rule
from rectification.scoring.rules import GATE_DOMAINS, GATE_ITEMS
from rectification.vocabulary import DOMAINS

DIFFERENCES_SHOWN = 3

SUPPORT = {
    "strong": (
        pgettext_lazy("support", "Strong support"),
        gettext_lazy("Your events fit these minutes better than random dates would, 95 times in 100."),
    ),
    "tentative": (
        pgettext_lazy("support", "Tentative"),
        gettext_lazy("This is the best fit, but random dates could have done as well. Treat it as a working guess."),
    ),
    "none": (
        pgettext_lazy("support", "Not enough to go on"),
        gettext_lazy("The evidence so far does not justify changing your birth time."),
    ),
}
GATE = {
    GateFailure.TOO_FEW_EVENTS: gettext_lazy("It takes at least %(events)d dated events or answers."),
    GateFailure.TOO_FEW_DOMAINS: gettext_lazy("They need to come from at least %(domains)d areas of life."),
    GateFailure.RANGE_NOT_NARROWER: gettext_lazy("The range is no narrower than your birth window."),
    GateFailure.SINGLE_EVENT_DECIDES: gettext_lazy("The result hangs on a single event."),
}
VERDICTS = {
    "supports": pgettext_lazy("verdict", "Fits"),
    "neutral": pgettext_lazy("verdict", "Says little"),
    "against": pgettext_lazy("verdict", "Doesn't fit"),
}
RULES = {
    Rule.MAHADASHA: vocabulary.DASHA_LEVEL_NAMES[1],
    Rule.ANTARDASHA: vocabulary.DASHA_LEVEL_NAMES[2],
    Rule.PRATYANTARDASHA: vocabulary.DASHA_LEVEL_NAMES[3],
    Rule.NARAYANA_MAHADASHA: gettext_lazy("sign period"),
    Rule.NARAYANA_ANTARDASHA: gettext_lazy("sign sub-period"),
    Rule.JUPITER_TRANSIT: gettext_lazy("Jupiter's transit"),
    Rule.SATURN_TRANSIT: gettext_lazy("Saturn's transit"),
}


@dataclass(frozen=True)
class Delivery:
    case: Case
    run: Scoring
    result: Result

    @classmethod
    def latest(cls, case: Case) -> "Delivery | None":
        run = case.scorings.filter(status=Scoring.Status.DONE).last()
        return cls(case, run, run.result) if run and run.result else None

    @property
    def range(self) -> str:
        return wording.name_range(self.case, self.result.range)

    @property
    def time(self) -> str:
        return wording.name_time(self.case.profile.current, self.result.time)

    @property
    def axis(self) -> list[str]:
        window = self.run.evidence.window
        marks = (0, (window.minutes - 1) // 2, window.minutes - 1)
        return [self.case.profile.current.clock(window.instant(mark)) for mark in marks]

    @cached_property
    def plot(self) -> Plot:
        return plot_support(self.run.evidence.window, self.result)

    @property
    def support(self) -> dict[str, object]:
        label, meaning = SUPPORT[self.result.support]
        limits = {"events": GATE_ITEMS, "domains": GATE_DOMAINS}
        return {"label": label, "meaning": meaning, "lacks": [GATE[f] % limits for f in self.result.gate_failures]}

    @property
    def candidates(self) -> list[dict[str, object]]:
        shown = self.result.candidates[:CANDIDATES_SHOWN]
        features = [_features(candidate) for candidate in shown]
        differing = [name for name in features[0] if len({each[name] for each in features}) > 1][:DIFFERENCES_SHOWN]
        return [
            {
                "time": wording.name_time(self.case.profile.current, candidate.time),
                "instant": candidate.time,
                "score": candidate.score,
                "differences": [(name, own[name]) for name in differing],
                "is_adoptable": candidate.time in adoptable_times(self.result),
            }
            for candidate, own in zip(shown, features, strict=True)
        ]

    @property
    def report(self) -> list[dict[str, object]]:
        events = {str(event.pk): event for event in self.case.events.all()}
        answers = {answer.question.id: answer for answer in self.run.evidence.answers}

        def subject(finding: Finding) -> str:
            if finding.source == "answer":
                answer = answers[finding.id]
                return f"{DOMAINS[finding.domain]} · {wording.picked_label(answer.question, str(answer.choice))}"
            event = events.get(finding.id)
            return f"{event.name} · {event.dates}" if event else str(DOMAINS[finding.domain])

        return [
            {"subject": subject(f), "verdict": f.verdict, "label": VERDICTS[f.verdict], "why": _why(f)}
            for f in self.result.verification
            if f.scored
        ]


def _features(candidate: Candidate) -> dict[str, str]:
    def name(division: str) -> str:
        subject = vocabulary.DIVISION_SUBJECTS[int(division[1:])]
        return _("Rising sign for %(subject)s (%(division)s)") % {"subject": subject, "division": division}

    features = {name(division): vocabulary.SIGN_NAMES[sign] for division, sign in candidate.ascendants.items()}
    features[_("The Moon's star")] = vocabulary.NAKSHATRA_NAMES[candidate.moon_nakshatra]
    return {feature: str(value) for feature, value in features.items()}


def _why(finding: Finding) -> str:
    if not finding.lords:
        return ""
    parts = {
        "lords": " › ".join(str(vocabulary.BODY_NAMES[BODIES.index(lord)]) for lord in finding.lords),
        "rules": pgettext("list separator", ", ").join(str(RULES[rule]) for rule in finding.rules),
    }
    if finding.rules:
        return _("Periods then: %(lords)s. Linked to this area by: %(rules)s.") % parts
    return _("Periods then: %(lords)s. Nothing links them to this area.") % parts
