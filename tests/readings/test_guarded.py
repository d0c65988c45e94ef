"""Whatever the guide says of a chart is true of it, by the guard's own reckoning."""

import tomllib
from datetime import UTC, datetime, timedelta
from itertools import cycle, product

import pytest
from django.utils import translation

from consult.answers import names
from consult.answers.voice import TEXTS, has, word
from consult.facts.whole_chart import whole_chart
from consult.questions.question import Aim, Form, Question, Stance, Term
from consult.questions.ways import WAYS
from jyotisha.astro.zodiac import BODIES, LAGNA, PLANETS
from jyotisha.judgement.horoscope import horoscopes
from jyotisha.judgement.matters import FACTORS, Matter
from jyotisha.judgement.natal import Natal
from jyotisha.language.guard import Gate
from jyotisha.language.sentences import split_sentences
from tests.readings.asking import TODAY, Talk, every_question, year

GOING_ON = [Question(Form.WHY, aim=aim) for aim in (Aim.HOW_SURE, Aim.MORE, Aim.OTHER_TIMES)]
FOLLOW_UPS = [Question(Form.WHY), Question(Form.SIMPLER), Question(Form.DOUBT, aim=Aim.DISAGREES)]
GENERAL, CAREER = (Matter.GENERAL,), (Matter.CAREER,)
TRAITS = [Question(Form.NATURE, (way.matter,), aim=aim) for aim, way in WAYS.items() if way.is_trait]
STANCES = zip(list(WAYS.items())[::7], cycle(Stance))
PARTICULARS = [
    Question(Form.OUTLOOK, GENERAL, term=Term.DASHA),
    Question(Form.WHETHER, GENERAL, term=Term.DASHA, is_next=True),
    Question(Form.OUTLOOK, GENERAL, term=Term.DASHA, number=2, planets=(Term.SATURN,)),
    Question(Form.OUTLOOK, GENERAL, term=Term.DASHA, planets=(Term.MOON,)),
    Question(Form.OUTLOOK, CAREER, term=Term.DASHA),
    Question(Form.WHETHER, CAREER, aim=Aim.FIELD, options=("A",), planets=(Term.JUPITER,)),
    Question(Form.CHOICE, CAREER, aim=Aim.FIELD, options=("A", "B"), planets=(Term.SUN, Term.RAHU)),
    Question(Form.FACT, term=Term.RETROGRADE, aim=Aim.MERCURY_RETROGRADE),
    Question(Form.FACT, term=Term.SATURN, aim=Aim.SATURN_RETURN),
    Question(Form.OUTLOOK, GENERAL, aim=Aim.TURNAROUND),
    Question(Form.WHETHER, GENERAL, wants_better=True),
    *(Question(Form.OUTLOOK, (matter,), (year(2027),), wants_months=True) for matter in (*GENERAL, *CAREER)),
    *(Question(Form.WHETHER, (matter,), aim=Aim.UNLISTED) for matter in (*CAREER, Matter.WEALTH, Matter.RELATIONSHIP)),
    *(Question(Form.ADVICE, (matter,), wants_cause=True) for matter in Matter if matter != Matter.GENERAL),
    *TRAITS,
    *(Question(Form.WHETHER, (way.matter,), aim=aim, stance=stance) for (aim, way), stance in STANCES),
]
MARGINS = (5, 5, 5, 0, 30, 60, 240, 720)


def birth(number):
    instant = datetime(1972, 1, 1, tzinfo=UTC) + timedelta(minutes=number * 2_017_013 % (33 * 525_600))
    return Natal.around(instant, MARGINS[number % len(MARGINS)], 20 + 3 * (number % 9), 100 + number % 21, UTC)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("number", range(8))
def test_every_sentence_passes_the_guard(number, language):
    natal = birth(number + 8 * (language == "en"))
    facts, dropped = whole_chart(natal, TODAY), []
    with translation.override(language):
        for count, question in enumerate([*list(every_question(number))[number % 5 :: 5], *PARTICULARS]):
            talk = Talk(natal)
            for reply in map(talk.ask, (question, FOLLOW_UPS[count % 3], question, GOING_ON[count % 3])):
                assert reply.text and "{" not in reply.text
                gate = Gate(facts | reply.facts)
                sentences = filter(None, map(str.strip, split_sentences(reply.text)))
                dropped += [sentence for sentence in sentences if not gate.admits(sentence)]
    assert not dropped, "\n".join(dropped)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_no_planets_effect_reads_as_a_claim(language):
    natal = birth(0)
    facts, chart = whole_chart(natal, TODAY), horoscopes(natal, FACTORS[Matter.GENERAL].divisions).own
    sides, said = ("helps", "hinders", "season_helps", "season_hinders"), []
    with translation.override(language):
        for matter, planet, side in product(Matter, PLANETS, sides):
            if has(key := f"effects.{matter}.{BODIES[planet]}.{side}"):
                place = {"planet": names.planet(planet), "house": names.bare_house(chart.house(planet), chart.origin)}
                fact = word("rules.fact.malefic_in_house", **place)
                said.append(word("rules.sentence.full", fact=fact, means=word(key)))
    assert len(said) > 250
    assert [text for text in said if not all(map(Gate(facts).admits, split_sentences(text)))] == []


def test_the_note_on_a_division_that_changes_often_passes_the_guard():
    natal = birth(36)
    spans = natal.sign_spans(LAGNA, 10)
    note = word("follow_ups.note.division", number=10, minute=f"{natal.clock(natal.nearest_change(spans)):%H:%M}")
    assert len(spans) > 4
    assert Gate(whole_chart(natal, TODAY)).admits(note)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_no_aims_wording_reads_as_a_claim(language):
    natal, name = birth(0), language[:2]
    facts = whole_chart(natal, TODAY)

    def wordings(table):
        own = table.get(name, [])
        yield from [own] if isinstance(own, str) else own
        for inner in table.values():
            yield from wordings(inner) if isinstance(inner, dict) else ()

    with translation.override(language):
        span = names.span(*year(2027))
    values = dict.fromkeys(("span", "best", "hardest"), span) | {"area": "", "what": "", "age": 30}
    tables = {file: tomllib.loads((TEXTS / f"{file}.toml").read_text("utf-8")) for file in ("aims", "stances")}
    said = [each.format(**values) for each in wordings(tables)]
    assert len(said) > 500
    assert [text for text in said if not all(map(Gate(facts).admits, split_sentences(text)))] == []
