"""Lookups of one particular of the birth chart, such as a degree, an aspect or the strongest planet."""

from consult.questions.details import matters_named, number_of
from consult.questions.question import BODY_TERMS, Aim, Form, Question, Term
from consult.questions.words import Message, asks, found, words

_RANKINGS = (Aim.STRONGEST, Aim.WEAKEST, Aim.EXTREMES)
_KARAKAS = {"amatya": 1, "事业": 1, "dara": 6, "配偶": 6}
# Their own words ask, as in 金星在几度.
_ASKING = (Aim.DEGREE, Aim.PADA, Aim.BINDUS)
_LONGEST_FOLLOW_UP = 24
_LONGEST_POSSESSION = 20


def detail_lookup(message: Message, last: Question) -> Question | None:
    """What a particular means for a matter of life is a reading, and no lookup."""
    text = message.point
    terms = [Term(name) for name in found("term", text)]
    bodies, house = [term for term in terms if term in BODY_TERMS], number_of(Term.HOUSE, text)
    aim = next(map(Aim, found("detail", text)), None)
    # The words of 配偶指示星 and "what degree" name no matter.
    rest = words("detail")[aim].sub(" ", text) if aim else text
    if (matters_named(rest) and not house) or Term.DIVISION in terms or not (asks(text) or aim in _ASKING):
        return None
    if not aim:
        return None if bodies or house else _ranking(text, last)
    if aim == Aim.KARAKAS:
        return Question(Form.FACT, aim=aim, number=next((rank for cue, rank in _KARAKAS.items() if cue in text), None))
    if not (bodies or house) and last.term in BODY_TERMS and words("whose")["it"].search(text):
        bodies = [Term(last.term)]
    if words("whose")["not_its_own"].search(rest):
        return None
    if (aim == Aim.DEGREE and not bodies) or (aim == Aim.ASPECTS and not (bodies or house)):
        return None
    if aim == Aim.EMPTY_HOUSES and house:
        return None
    if aim == Aim.ASPECTS and Term.ASCENDANT in bodies:
        return Question(Form.FACT, aim=aim, term=Term.HOUSE, number=1)
    term = next(iter(bodies), Term.HOUSE if house else None)
    term = Term.DASHA if aim == Aim.NEXT_DASHA else term
    return Question(Form.FACT, aim=aim, term=term, number=house, planets=tuple(bodies[1:2]) * (aim == Aim.ASPECTS))


def _ranking(text: str, last: Question) -> Question | None:
    """我哪颗星最强, and after it 那最弱的呢."""
    goes_on = last.aim in _RANKINGS and len(text) <= _LONGEST_FOLLOW_UP
    ranks, term = found("rank", text), next(map(Term, found("ranked", text)), last.term if goes_on else None)
    if not (ranks and term):
        return None
    return Question(Form.FACT, aim=Aim.EXTREMES if ranks[1:] else Aim(ranks[0]), term=term)


def is_of_anothers_chart(message: Message) -> bool:
    theirs = words("whose")["theirs"]
    after = (message.text[person.end() :].lstrip("'’") for person in words("person")["named"].finditer(message.text))
    return any(theirs.match(rest[:_LONGEST_POSSESSION]) for rest in after)
