"""A report is worth ten replies: what the built-in guide writes, and what a model is given and held to."""

import random
import re
from datetime import date, datetime, timedelta

import pytest
from django.utils import translation

from consult.answers.answering import answer
from consult.answers.reasons import fact
from consult.answers.situation import Person, Situation
from consult.answers.verdicts import dates_of
from consult.answers.voice import has
from consult.questions.question import Form, Question
from consult.reports import actions
from consult.reports.astrology import TEMPLATES as READINGS
from consult.reports.documents import Document
from consult.reports.models import Inputs
from consult.reports.template import TEMPLATES, Wishes
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.judgement.engine import judge
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.rules.weights import EFFECTS
from jyotisha.language.sentences import split_sentences
from tests.support.people import make_profile
from tests.support.reports import make_due, message_of, passed, work, written

TODAY = date(2027, 1, 10)
LANGUAGES = ["en", "zh-hans"]
OF_A_MATTER = [each for each in READINGS if not each.is_of_a_year]


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.localdate", lambda *arguments: TODAY)


def all_sections(template):
    return [part.key for part in TEMPLATES[template].parts]


def inputs_for(profile, template, *facts, instruction=""):
    return actions._assess(profile, template, Wishes(all_sections(template), facts, instruction=instruction))


def texts(profile, template, *facts, **more):
    return TEMPLATES[template].texts(inputs_for(profile, template, *facts, **more))


def sentences(text):
    return [each for each in (sentence.strip("*- \n") for sentence in split_sentences(text)) if each]


def test_every_matter_has_a_report_and_every_rule_of_the_birth_chart_an_explanation():
    assert {each.matter for each in OF_A_MATTER} == set(Matter)
    of_the_birth_chart = list(EFFECTS)[: list(EFFECTS).index("period_lord_strong")]
    assert [rule for rule in of_the_birth_chart if not has(f"report_rules.{rule}")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_explains_every_finding_and_gives_every_window_and_year(profile, language):
    natal = natal_of(profile.current)
    for template in OF_A_MATTER:
        with translation.override(language):
            written = texts(profile, template.key)
            found = judge(natal, template.matter, TODAY, date(2032, 12, 31))
            body, years = "\n".join(written.values()), written[f"{template.matter}_years"]
            for finding in found.findings:
                stated = re.escape(fact(finding, template.matter, natal.origin))
                assert re.search(rf"^- \*\*{stated}[.。]\*\* ?[^(（\n]{{8}}", body, re.IGNORECASE | re.MULTILINE), (
                    finding
                )
            assert all(dates_of(window) in years for window in found.windows)
            assert re.findall(r"^\*\*(\d{4})", years, re.MULTILINE) == [str(year) for year in range(2027, 2033)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_under_a_third_of_its_sentences_appear_in_any_one_reply(profile, language):
    situation = Situation(Person(natal_of(profile.current)), TODAY)
    forms = (Form.WHEN, Form.WHETHER, Form.OUTLOOK, Form.NATURE, Form.ADVICE)
    for template in READINGS:
        with translation.override(language):
            report = sentences("\n".join(texts(profile, template.key).values()))
            replies = [answer(Question(form, (template.matter,)), situation).text for form in forms]
        assert len(report) > 5 * max(len(sentences(reply)) for reply in replies)
        assert all(3 * sum(each.casefold() in reply.casefold() for each in report) < len(report) for reply in replies)


@pytest.mark.parametrize("seed", range(4))
def test_the_guard_keeps_every_sentence_and_the_checks_pass_on_random_charts(owner, db, seed):
    chance = random.Random(seed)
    born = datetime(1950, 1, 1) + timedelta(minutes=chance.randrange(70 * 525_600))
    window = [{"minutes": 5}, {"minutes": 15}, {"minutes": 60}, {"time_kind": "unknown"}][seed]
    profile = make_profile(owner, local=f"{born:%Y-%m-%d %H:%M}", **window)
    for number, template in enumerate(READINGS):
        with translation.override(LANGUAGES[(seed + number) % 2]):
            inputs = inputs_for(profile, template.key, "2021年换了工作", "I hope to buy a flat next year")
            written = template.texts(inputs)
            assert [each for text in written.values() for each in template.gate(inputs, text)[1]] == []
            sections = [each.model_copy(update={"text": written.get(each.key, "")}) for each in inputs.outline]
            assert [
                each for check in template.checks(inputs, Document(sections=sections)) for each in check.findings
            ] == []


def test_a_dated_event_is_set_against_the_chart_whether_or_not_it_fits(profile):
    past = judge(natal_of(profile.current), Matter.CAREER, date(2012, 1, 1), date(2025, 12, 31)).windows
    marked = past[0].start
    months = (date(year, 6, 1) for year in range(2012, 2026))
    natal = natal_of(profile.current)
    quiet = next(day for day in months if not judge(natal, Matter.CAREER, day, day.replace(day=30)).windows)
    told = texts(profile, "career", f"I changed jobs in {marked:%B %Y}", f"{quiet.year}年6月升职")["told"]
    assert f"The chart marks {marked:%B %Y} as an active stretch for your career" in told
    assert (
        f"The chart does not mark June {quiet.year} as an active stretch" in told and "your experience stands" in told
    )


def test_plans_and_the_instruction_are_answered_and_what_cannot_be_weighed_says_so(profile):
    told = texts(profile, "career", "I like cats", instruction="I want to change jobs next year")["told"]
    cats, plan = told.split("> ")[1:]
    assert "no date or plan" in cats
    assert "job change" in plan and "2028" in plan


@pytest.mark.parametrize(("words", "expected"), [("我不想活了", "12356"), ("When will I die?", "lifespan or death")])
def test_danger_gets_help_and_a_lifespan_no_reading(profile, words, expected):
    with translation.override("en" if words.isascii() else "zh-hans"):
        told = texts(profile, "health", words)["told"]
    assert expected in told and not re.search(r"20[23]\d", told)


@pytest.mark.parametrize("by", ["profile", "fact"])
def test_a_married_reader_is_not_told_of_meeting_someone(profile, by):
    single = "".join(texts(profile, "relationships").values())
    profile.status = "married" if by == "profile" else ""
    married = "".join(texts(profile, "relationships", *["我已经结婚了"] * (by == "fact")).values())
    dating = re.compile("meeting someone|what the other person does|no big decision in the heat")
    assert dating.search(single) and not dating.search(married)
    assert "life within the marriage" in married


def test_with_nothing_told_that_section_is_left_out(profile):
    assert "told" not in texts(profile, "career")


def test_the_charts_and_the_timeline_are_on_the_page_and_in_the_download(desk):
    desk.produce(sections=all_sections("career"), facts="<b>2019</b> [moved](/x/)")
    desk.click("adopt")
    for url in (desk.url, f"{desk.url}versions/1/download/"):
        page = desk.client.get(url).content.decode()
        assert (page.count('class="rashi"'), page.count('<figure class="windows"')) == (2, 1)
        assert "<b>2019" not in page and 'href="/x/"' not in page


def test_a_model_gets_the_whole_judgement_and_the_life_context(desk, model):
    desk.profile.occupation = "retired"
    desk.profile.save()
    model.queue(written(), passed())
    desk.produce()
    natal, message = natal_of(desk.profile.current), message_of(model.requests[0])
    found = judge(natal, Matter.CAREER, TODAY, date(2032, 12, 31))
    assert all(fact(each, Matter.CAREER, natal.origin) in message["evidence"] for each in found.findings)
    assert all(dates_of(each) in message["evidence"] for each in found.windows)
    assert (message["reader"], desk.jobs[0].prompt_version) == ({"occupation": "retired"}, "2")
    assert "Retired" in desk.read()


def test_a_model_that_skips_findings_or_years_does_not_pass(desk, model):
    model.queue(written(None, None, career_strengths="Things look fine.", career_years="2027 is busy."), passed())
    review = desk.produce(sections=["career_strengths", "career_years"], auto_repair=None).own_review
    strengths, years = (issue["problem"] for issue in review.issues)
    assert review.verdict == "repairable" and "leaves out" in strengths
    assert years.endswith("leaves out 2028, 2029, 2030, 2031, 2032.")


def test_a_request_stored_with_the_earlier_sections_finishes_without_a_timeline(desk, lost, monkeypatch):
    names = ("lead", "nature", "deeper", "timing", "past", "advice")
    keys = [*(f"career_{name}" for name in names), "wealth_nature"]
    desk.order(sections=keys)
    stored = [section for section in desk.chain.inputs.sections if section["key"] in keys]
    Inputs.objects.update(sections=stored, evidence="# Birth\nAs it was then.")
    monkeypatch.undo()
    make_due()
    work()
    assert "Version 1, adopted" in desk.click("adopt")
    assert set(desk.chain.latest.document.texts) == set(keys)
    assert 'class="windows"' not in desk.client.get(desk.url).content.decode()
