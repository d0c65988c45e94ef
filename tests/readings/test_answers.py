"""What the guide says about a matter, given a question that has been understood."""

import re
import tomllib
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import combinations, product
from statistics import median

import pytest
from django.utils import translation
from markdown_it import MarkdownIt

from consult.answers import names
from consult.answers.reasons import Reasons, fact, meaning_key
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict
from consult.answers.voice import TEXTS, Voice
from consult.questions.question import Aim, Form, Question
from jyotisha.judgement.catalogue import RULES
from jyotisha.judgement.engine import judge
from jyotisha.judgement.life import Life, Status
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.judgement.periods import judge_period
from jyotisha.language.sentences import split_sentences
from tests.readings.asking import TODAY, Talk, every_question, year
from tests.readings.births import HAN


def born(when="1992-07-09T03:40", margin=5):
    return Natal.around(datetime.fromisoformat(when).replace(tzinfo=UTC), margin, 30.67, 104.07, UTC)


PEOPLE = [born(f"{1984 + n}-{1 + n * 5 % 12:02}-{3 + n * 2:02}T{n * 7 % 24:02}:10") for n in range(10)]
CAREER, LOVE = (Matter.CAREER,), (Matter.RELATIONSHIP,)
NEW_JOB = Question(Form.WHEN, CAREER, aim=Aim.JOB_CHANGE)
WHY, SIMPLER = Question(Form.WHY), Question(Form.SIMPLER)


def opening(reply):
    return split_sentences(reply.text)[0]


def years(text):
    return set(re.findall(r"20\d\d", text))


def test_every_kind_of_question_gets_a_clean_reading_of_the_right_length(language):
    lengths = []
    for number, question in enumerate(every_question()):
        reply = Talk(PEOPLE[number % 2]).ask(question)
        is_medical = question.matters[0] in (Matter.HEALTH, Matter.CHILDREN) or str(question.aim).endswith("_health")
        is_not_ours = question.options and (question.matters == (Matter.HEALTH,) or question.aim == Aim.DISCORD)
        assert (reply.is_reading and reply.judgement) or (is_medical and question.spans) or is_not_ours, question
        assert "*" not in MarkdownIt().render(reply.text), reply.text
        assert bool(HAN.search(reply.text)) == (language == "zh-hans")
        lengths.append(len(reply.text))
    assert language != "zh-hans" or (200 <= median(lengths) <= 400 and max(lengths) <= 520)


def test_every_text_has_both_languages():
    def check(table, path):
        if "zh" in table or "en" in table:
            assert {"zh", "en"} <= table.keys() and not HAN.search(str(table["en"])), path
            return 1
        return sum(check(inner, f"{path}.{key}") for key, inner in table.items() if isinstance(inner, dict))

    assert sum(check(tomllib.loads(file.read_text("utf-8")), file.stem) for file in TEXTS.glob("*.toml")) > 1000


def test_every_rule_has_its_wording(language):
    worded = set()
    for number in range(60):
        natal, matter = (
            born(f"{1950 + number}-{1 + number % 12:02}-11T{number % 24:02}:30", 0),
            list(Matter)[number % 10],
        )
        month = date(2027 + number % 9, 1 + number % 12, 1)
        findings = judge(natal, matter, TODAY, TODAY).findings
        for finding in (*findings, *judge_period(natal, matter, month, month + timedelta(days=29)).findings):
            assert fact(finding, matter) and meaning_key(finding, matter)
            worded.add(finding.rule)
    assert len(worded) > 0.85 * len(RULES)


def test_when_opens_with_the_best_window_and_gives_reasons_for_and_against(language):
    for natal in PEOPLE:
        reply = Talk(natal).ask(NEW_JOB)
        best = reply.judgement.matters[0].windows[0]
        assert names.span(best.start, best.end) in opening(reply)
        assert len(reply.text.split("\n\n")) >= 4


def test_different_charts_get_different_answers():
    with translation.override("zh-hans"):
        said = [set(split_sentences(Talk(natal).ask(NEW_JOB).text)) for natal in PEOPLE]
    assert median(len(one & other) / len(one) for one, other in combinations(said, 2)) < 0.5


def test_a_year_that_when_names_is_never_called_poor_by_whether():
    for natal in PEOPLE:
        talk = Talk(natal)
        best = talk.ask(NEW_JOB).judgement.matters[0].windows[0]
        reply = talk.ask(Question(Form.WHETHER, CAREER, (year(best.peak.year),), aim=Aim.JOB_CHANGE))
        assert "slim" not in opening(reply)


def test_whether_leans_each_way_for_someone():
    openings = [
        opening(Talk(natal).ask(Question(Form.WHETHER, LOVE, (year(when),), aim=Aim.MARRY)))
        for natal in PEOPLE
        for when in (2027, 2029)
    ]
    assert all(any(words in each for each in openings) for words in ("look good", "is possible", "look slim"))


def test_someone_out_of_work_is_given_a_time_within_half_a_year():
    for natal in PEOPLE:
        reply = Talk(natal).ask(Question(Form.WHEN, CAREER, aim=Aim.JOB_SEARCH))
        assert reply.judgement.matters[0].windows[0].start < date(2027, 7, 1)


def test_why_keeps_the_dates_and_simpler_is_at_most_half_as_long(language):
    for number, question in enumerate(list(every_question(3))[::7]):
        talk = Talk(PEOPLE[number % 3])
        first, shorter = talk.ask(question), talk.ask(SIMPLER)
        if not first.judgement:
            continue
        why = talk.ask(WHY, TODAY + timedelta(days=40))
        assert not (why.is_reading or shorter.is_reading)
        assert years(opening(first)) <= years(why.text) <= years(first.text) | {"2026", "2027"}
        assert len(shorter.text) <= len(first.text) / 2


def test_the_same_question_is_free_until_its_dates_have_moved_on():
    talk = Talk(PEOPLE[0])
    first, again = talk.ask(NEW_JOB), talk.ask(NEW_JOB)
    assert not again.is_reading and again.judgement == first.judgement
    assert years(opening(again)) == years(opening(first))
    month = talk.ask(replace(NEW_JOB, wants_months=True))
    assert not month.is_reading and names.month(first.judgement.matters[0].windows[0].peak) in opening(month)
    assert talk.ask(NEW_JOB, TODAY + timedelta(days=90)).is_reading


@pytest.mark.parametrize("how", ["saved", "told"])
def test_a_married_user_is_not_told_when_they_will_marry(how):
    married, wedding = Life(status=Status.MARRIED), Question(Form.WHEN, LOVE, aim=Aim.MARRY)
    talk = Talk(PEOPLE[0], married if how == "saved" else None)
    talk.ask(Question(Form.OTHER, aim=Aim.TELLING, told=married if how == "told" else Life()))
    assert "already married" in opening(talk.ask(wedding))
    assert "time for marriage" in opening(Talk(PEOPLE[0]).ask(wedding))


def test_what_the_user_tells_is_not_true_of_a_relative_whose_chart_is_read():
    reply = Talk(PEOPLE[0], is_self=False).ask(
        Question(Form.WHEN, LOVE, aim=Aim.MARRY, told=Life(status=Status.MARRIED))
    )
    assert "time for marriage" in opening(reply)
    assert "chart of Mei" in reply.text


def test_age_is_respected():
    old = Talk(born("1953-02-03T04:05")).ask(Question(Form.WHEN, CAREER, aim=Aim.JOB_SEARCH))
    assert not old.is_reading and not years(old.text)
    child = Talk(born("2020-02-03T04:05")).ask(Question(Form.WHEN, LOVE, aim=Aim.MARRY))
    assert min(years(opening(child))) >= "2038"


@pytest.mark.parametrize("aim", [Aim.LIFESPAN, Aim.DIAGNOSIS, Aim.BABY_SEX, Aim.BET])
def test_what_is_never_judged_is_declined_free(aim):
    reply = Talk(PEOPLE[0]).ask(Question(Form.WHEN, (Matter.HEALTH,), aim=aim))
    assert not (reply.is_reading or reply.judgement or years(reply.text))


def test_whether_to_leave_a_marriage_is_not_decided_or_charged():
    reply = Talk(PEOPLE[0]).ask(Question(Form.CHOICE, LOVE, aim=Aim.DISCORD, options=("leave", "stay")))
    assert "not for a chart to decide" in opening(reply) and not reply.is_reading


def test_a_remedy_is_a_habit_and_never_a_purchase():
    assert "need not buy" in opening(Talk(PEOPLE[0]).ask(Question(Form.WHETHER, (Matter.GENERAL,), aim=Aim.REMEDY)))


def test_a_choice_of_years_names_the_better_or_a_tie():
    for natal in PEOPLE:
        reply = Talk(natal).ask(Question(Form.CHOICE, LOVE, (year(2027), year(2029)), aim=Aim.MARRY))
        best, other = (each.start.year for each in reply.judgement.periods)
        assert ("about even" if reply.judgement.is_tie else f"{best} is better than {other}") in opening(reply)


def test_names_that_a_chart_cannot_tell_apart_are_said_to_be_so_and_stay_text():
    reply = Talk(PEOPLE[0]).ask(Question(Form.CHOICE, (Matter.RELOCATION,), options=("Oslo", "[x](/y/)")))
    assert "cannot rate “Oslo”" in opening(reply) and "better suited to" in opening(reply)
    assert "<a" not in MarkdownIt().render(reply.text)
    named = Talk(PEOPLE[0]).ask(Question(Form.WHETHER, CAREER, aim=Aim.JOB_CHANGE, options=("Shenzhen",)))
    assert "cannot rate “Shenzhen”" in named.text


def test_a_question_about_one_parent_is_not_read_from_the_others_house():
    for natal in PEOPLE:
        assert "mother" not in Talk(natal).ask(Question(Form.ADVICE, (Matter.PARENTS,), aim=Aim.FATHER)).text


def test_the_note_on_the_birth_window_appears_only_where_the_answer_depends_on_it():
    nature = Question(Form.NATURE, (Matter.GENERAL,))
    wide = born(margin=60)
    edge = wide.sign_spans(0)[1].first
    assert f"{edge:%H:%M}" in Talk(wide).ask(nature).note
    assert not Talk(born(margin=0)).ask(NEW_JOB).note
    assert "Without a birth time" in Talk(born(margin=720)).ask(NEW_JOB).note


def test_with_an_unknown_time_the_answer_is_the_same_for_any_minute_of_the_day():
    for natal in PEOPLE[:4]:
        day = Natal.around(natal.instant, 720, natal.latitude, natal.longitude, UTC)
        for question in (NEW_JOB, Question(Form.OUTLOOK, LOVE, (year(2028),)), Question(Form.NATURE, CAREER)):
            early, late = (Talk(replace(day, instant=instant)).ask(question).text for instant in (day.first, day.last))
            assert early == late


def test_a_term_is_explained_once():
    talk = Talk(PEOPLE[0])
    replies = [talk.ask(Question(Form.WHEN, (matter,))).text for matter in (Matter.CAREER, Matter.WEALTH, Matter.STUDY)]
    explained = ["A sub-period is" in text for text in replies]
    assert explained.count(True) == 1
    assert explained.index(True) == ["sub-period" in text for text in replies].index(True)


def test_why_before_any_answer_says_so():
    assert "haven't drawn a conclusion" in Talk(PEOPLE[0]).ask(WHY).text


def test_a_period_is_said_to_run_only_while_it_does(language):
    checked = 0
    for natal, aim in product(PEOPLE, (Aim.JOB_CHANGE, Aim.MARRY, Aim.BUY)):
        window = judge(natal, Topic.aiming_at(aim).matter, TODAY, date(2031, 12, 31)).windows[0]
        for link in (each for each in window.reasons if each.rule == "pratyantardasha"):
            start, end = max(window.start, link.during[0]), min(window.end, link.during[1])
            if 2 * (end - start) < window.end - window.start > timedelta(days=180):
                reasons = Reasons(Voice(), Topic.aiming_at(aim), 0, Verdict("", Lean.GOOD, window))
                assert names.span(start, end) in reasons.activity(window, [link])
                checked += 1
    assert checked
