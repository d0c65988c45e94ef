"""Plain definitions, each tied to the person's own chart. They are free."""

from consult.answers.chart_facts import follow_ups, look_up
from consult.answers.chart_places import division_name
from consult.answers.situation import Answer, Situation
from consult.answers.voice import Voice, has, paragraphs, word
from consult.questions.question import Question, Term
from jyotisha.accounts.charts.vocabulary import DIVISION_SUBJECTS


def _definition(question: Question, voice: Voice) -> list[str]:
    term, number = question.term, question.number
    if term == Term.HOUSE and number:
        return [word(f"meanings.house.{number}"), voice.say_once("meanings.house.aside")]
    if term == Term.DIVISION and number in DIVISION_SUBJECTS:
        key = f"meanings.division.{number}" if has(f"meanings.division.{number}") else "meanings.division.other"
        own = word(key, name=division_name(number), subject=DIVISION_SUBJECTS[number], number=number)
        return [own, voice.say_once("meanings.division.aside") if number > 1 else ""]
    return [word(f"meanings.{term}.text")]


def reply(question: Question, situation: Situation) -> Answer:
    voice, buttons = Voice.of(situation), follow_ups(question, situation)
    if not question.term:
        return Answer(paragraphs([voice.say("meanings.unknown")]), follow_ups=buttons)
    is_about_all_houses = question.term == Term.HOUSE and not question.number
    found = look_up(Question(term=Term.ASCENDANT) if is_about_all_houses else question, situation)
    text = paragraphs(_definition(question, voice), [found.fact, found.note])
    return Answer(text, follow_ups=buttons, facts=found.facts, note=found.note)
