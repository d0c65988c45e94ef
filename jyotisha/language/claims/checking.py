"""Decides which charts a claim may be about, and whether it is true in one of them."""

import re
from dataclasses import dataclass

from jyotisha.language.claims.facts import LAGNA, NATAL, TRANSIT, ChartFacts, Placement
from jyotisha.language.claims.outline import NOW, PERSONAL, REACH, Outline, is_asserted
from jyotisha.language.claims.placements import Claim, counted_from, find_claims
from jyotisha.language.claims.vocabulary import EXALTATIONS, SIGN_RULERS

_MOVING = re.compile(
    rf"D|{NOW}|进入|行[经至]|[经穿走]过|走[到进]|来到|[移转换][至入到]|运行|停留|即将|将会?|接下来|未来|这[两几]年|最近"
    r"|\b(?:enter|mov|pass|cross|travel|shift|stay|remain)\w*|\b(?:will|through|into|until|next|coming)\b"
)
_ONLY_NAMES_CHART = re.compile(r"(?:[在从再看而但你的里中来上 ()C]|in|the|your|at|looking|and|but)*")
_OPENING_DATES = re.compile(r"^[a-z在从 ]{0,10}D(?:[a-z到至 -]{1,9}D)?(?: ?\([^()]*\))?,$")
_EXALTED = re.compile("exalt|[入庙]旺|擢升|旺|耀升")
_FALLEN = re.compile("debilit|落陷|失势|弱")
_AT_HOME = re.compile("own sign|at home|入庙|本宫|自己的")


@dataclass(frozen=True)
class _Checker:
    outline: Outline
    facts: ChartFacts
    discussed: frozenset[str]

    def holds(self, claim: Claim) -> bool:
        if not is_asserted(self.outline, min(claim.subject, claim.target)) or self._is_doctrine(claim):
            return True
        check = {"in": self._is_in, "rules": self._rules, "with": self._is_with}[claim.relation]
        return any(
            check(subject, claim.target, chart)
            for chart in self._charts(claim)
            for subject in (claim.subject, *claim.alternatives)
        )

    def _is_doctrine(self, claim: Claim) -> bool:
        """Saturn is exalted in Libra, whoever's chart it is."""
        outline = self.outline
        if outline.text[claim.subject] + outline.text[claim.target] != "BS":
            return False
        body, sign = outline.values[claim.subject], outline.values[claim.target]
        words = outline.text[outline.clause(claim.subject)[0] : outline.clause(claim.target)[1]]
        dignities = [
            (_EXALTED, EXALTATIONS.get(body) == sign),
            (_FALLEN, EXALTATIONS.get(body) == (sign + 6) % 12),
            (_AT_HOME, SIGN_RULERS[sign] == body),
        ]
        in_a_chart = PERSONAL.search(outline.text, max(0, claim.subject - REACH), claim.target + REACH) or re.search(
            "[CHL]", words
        )
        return not in_a_chart and any(true and named.search(words) for named, true in dignities)

    def _charts(self, claim: Claim) -> set[str]:
        outline = self.outline
        start, end = outline.clause(claim.target)
        previous = outline.clause(start - 1)[0] if start else 0
        if _ONLY_NAMES_CHART.fullmatch(outline.text, previous, max(start - 1, 0)):
            start = previous
        named = set(outline.read("C", start, end))
        if counted_from(outline, start, end):
            named.discard(NATAL)  # "From your natal Moon" says nothing of the subject.
        leads = not outline.terms("B", start, claim.target if claim.target < claim.subject else claim.subject - 2)
        moves = claim.relation == "in" and outline.values[claim.subject] != LAGNA and outline.text[claim.subject] != "H"
        moving = {TRANSIT} if _MOVING.search(outline.text, max(0, claim.subject - REACH), end) else set()
        if named and leads and (moves or TRANSIT not in named):
            return named | (
                moving if named == {NATAL} and _MOVING.search(outline.text, claim.subject, claim.target) else set()
            )
        return {NATAL, *self.discussed, *outline.read("C", start - REACH, end + REACH), *moving}

    def _placements(self, body: str, chart: str) -> list[Placement]:
        return [placement for placement in self.facts.placements if (placement.body, placement.chart) == (body, chart)]

    def _signs(self, body: str, chart: str) -> set[int]:
        return {placement.sign for placement in self._placements(body, chart)}

    def _signs_of_house(self, house: int, chart: str) -> set[int]:
        chart = NATAL if chart == TRANSIT else chart
        rising = self._signs(LAGNA, chart) or {
            placement.sign - placement.house + 1
            for placement in self.facts.placements
            if placement.chart == chart and placement.house
        }
        return {(sign + house - 1) % 12 for sign in rising}

    def _lords(self, house: int, chart: str) -> set[str]:
        # A divisional chart is also read for where the natal lords fall in it.
        return {SIGN_RULERS[sign] for sign in self._signs_of_house(house, chart) | self._signs_of_house(house, NATAL)}

    def _rules(self, subject: int, target: int, chart: str) -> bool:
        return all(self.outline.values[subject] in self._lords(house, chart) for house in self.outline.values[target])

    def _is_with(self, subject: int, target: int, chart: str) -> bool:
        first, second = self.outline.values[subject], self.outline.values[target]
        others = self._signs(second, chart) | (self._signs(second, NATAL) if chart == TRANSIT else set())
        return bool(self._signs(first, chart) & others)

    def _is_in(self, subject: int, target: int, chart: str) -> bool:
        kind, value, place = self.outline.text[subject], self.outline.values[subject], self.outline.values[target]
        if kind == "H":
            return self.outline.text[target] == "S" and any(
                place in self._signs_of_house(house, chart) for house in value
            )
        bodies = {value} if kind == "B" else self._lords(value[0], chart)
        if self.outline.text[target] == "N":
            unchecked = chart == TRANSIT or not self.facts.nakshatras
            return unchecked or any((body, place) in self.facts.nakshatras for body in bodies)
        return any(
            self._is_at(placement, target) and self._is_then(placement, target)
            for body in bodies
            for placement in self._placements(body, chart)
        )

    def _is_at(self, placement: Placement, target: int) -> bool:
        outline = self.outline
        if outline.text[target] == "S":
            return bool(placement.sign == outline.values[target])
        houses = outline.values[target] if outline.text[target] == "H" else [1]
        origins = counted_from(outline, target - REACH, target + REACH)
        if any(outline.text[origin] != "B" for origin in origins):
            return True
        base = NATAL if placement.chart == TRANSIT else placement.chart
        signs = {sign for origin in origins for sign in self._signs(outline.values[origin], base)}
        if not placement.house:
            signs |= self._signs_of_house(1, base)
        counts = {(placement.sign - sign) % 12 + 1 for sign in signs}
        if not re.match(r" from (?:the |your |C )*B", outline.rest(target)) or not signs:
            counts.add(placement.house or 0)
        return not counts.isdisjoint(houses)

    def _is_then(self, placement: Placement, target: int) -> bool:
        if not (placement.start and placement.end):
            return True
        start, end = self.outline.clause(target)
        opening = _OPENING_DATES.search(self.outline.text, max(0, start - REACH), start)
        spans = self.outline.read("D", opening.start() if opening else start, end)
        if not spans and self.facts.today and re.search(NOW, self.outline.text[start:target]):
            spans = [(self.facts.today, self.facts.today)]
        return not spans or any(first <= placement.end and placement.start <= last for first, last in spans)


def placements_hold(outline: Outline, facts: ChartFacts, discussed: frozenset[str]) -> bool:
    return all(map(_Checker(outline, facts, discussed).holds, find_claims(outline)))
