"""The readings, their sections' states, and the built-in guide as their writer."""

import re
from dataclasses import dataclass

import pytest

from consult.reports.astrology import TEMPLATES as READINGS
from consult.reports.documents import Section
from consult.reports.schemas import Check, Finding, Written, WrittenSection
from consult.reports.template import TEMPLATES
from tests.support.chat import text_of
from tests.support.people import make_profile
from tests.support.reports import SECTIONS, message_of, passed, repaired_chain, work, written

BIRTHS = {
    "exact": {"minutes": 5},
    "wide": {"local": "1975-12-31 23:50", "minutes": 60},
    "unknown": {"local": "1984-11-20 06:45", "time_kind": "unknown"},
    "child": {"local": "2024-02-29 08:00", "minutes": 15},
}


def offered(desk, template):
    page = desk.client.get(f"/reports/new/?profile={desk.profile.pk}&template={template}").content.decode()
    return re.findall(r'name="sections" value="(\w+)" checked', page)


def states(candidate):
    return {section.key: section.state for section in candidate.document.sections}


@pytest.mark.parametrize(("turn", "birth"), list(enumerate(BIRTHS.values())), ids=BIRTHS)
@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_with_no_key_every_reading_is_complete_checked_and_adoptable(desk, language, turn, birth):
    desk.profile = make_profile(desk.profile.owner, is_self=False, **birth)
    desk.client.cookies["django_language"] = language
    for template in READINGS[(turn + (language == "en")) % len(BIRTHS) :: len(BIRTHS)]:
        candidate = desk.produce(template=template.key, sections=offered(desk, template.key))
        assert (candidate.own_review.issues, candidate.removed) == ([], {})
        page, body = desk.click("adopt"), "".join(candidate.document.texts.values())
        assert desk.report.adopted.review.verdict == "passed"
        assert all(section.text or section.remark for section in candidate.document.sections)
        assert len(body) > 200 and bool(re.search("[一-鿿]", body)) == (language != "en")
        labels = (
            ["Checked by fixed rules only", "rule-based guide"] if language == "en" else ["仅经规则核对", "规则向导"]
        )
        assert all(label in page for label in labels)


def test_the_guide_edits_by_reading_from_another_angle(desk):
    first = desk.produce().document.texts
    desk.click("adopt")
    desk.edit("", sections=["career_nature"])
    work()
    second = desk.chain.latest.document.texts
    assert "10th house from the Moon is Taurus" in second["career_nature"] != first["career_nature"]
    assert "from a different body: How you work best." in desk.read()
    assert second["career_advice"] == first["career_advice"]
    assert "Version 2, adopted" in desk.click("adopt")


def test_inputs_keep_the_state_of_every_section(desk, model):
    model.queue(written(career_deeper="Mars again.", career_timing="Unwanted.", career_past="Unwanted."), passed())
    chosen = [*SECTIONS, "career_deeper", "career_past"]
    candidate = desk.produce(sections=chosen, facts="I have never changed jobs.", disputed=["career_past"])
    recorded = {section.key: section.state for section in desk.chain.inputs.outline}
    assert [recorded[f"career_{name}"] for name in ("nature", "timing", "deeper", "past")] == [
        "selected",
        "unselected",
        "pending",
        "conflict",
    ]
    assert message_of(model.requests[0])["write"] == ["career_nature", "career_deeper", "career_advice"]
    page = desk.read()
    assert "One layer deeper Pending This depends on the exact birth time: " in page
    assert "the D10 ascendant changes from Scorpio to Sagittarius at 14:18" in page
    assert "Compare with your past In conflict" in page and "I have never changed jobs." in page
    assert "Unwanted." not in page and "career_timing" not in states(candidate)


def test_with_an_unknown_time_dated_sections_wait_and_no_ascendant_is_drawn(desk):
    desk.profile = make_profile(desk.profile.owner, is_self=False, time_kind="unknown")
    candidate = desk.produce(template="year", sections=["year_ahead_timing", "year_ahead_jupiter"])
    assert (states(candidate)["year_ahead_timing"], candidate.document.texts["year_ahead_timing"]) == ("pending", "")
    assert 'class="rashi"' not in desk.client.get(desk.url).content.decode()
    assert "None of the chosen sections" in text_of(desk.order(template="year", sections=["year_ahead_timing"]))


@pytest.mark.parametrize(
    ("fact", "conflicts"),
    [
        ("My ascendant is Aries.", ["career_nature"]),
        ("我的上升是白羊座", ["career_nature"]),
        ("My current mahadasha is Saturn.", ["career_timing"]),
        ("My ascendant is Cancer.", []),
        ("I leave work at 17:30 and save 20% of my pay.", []),
    ],
)
def test_a_stated_fact_that_the_chart_contradicts_puts_its_section_in_conflict(desk, fact, conflicts):
    candidate = desk.produce(sections=[*SECTIONS, "career_timing"], facts=fact)
    assert [key for key, state in states(candidate).items() if state == "conflict"] == conflicts
    assert desk.read().count(f"In conflict You told us “{fact}”") == len(conflicts)


def test_a_conflict_that_the_writer_notices_is_marked_with_the_users_own_words(desk, model):
    model.queue(written(contradicts=2), passed())
    desk.produce(facts="I teach.\r\n\r\n I dislike leading. ")
    assert "In conflict This part disagrees with what you told us: “I dislike leading.”" in desk.read()


@dataclass
class Letter:
    """No astrology in it."""

    key = title = description = "letter"
    guidance = "Write a polite letter."
    greeting: str = "Dear reader"

    def outline(self, birth, stated_facts, today):
        return [Section(key=key, heading=key, state="selected") for key in SECTIONS]

    def evidence(self, birth, today):
        return "It is Tuesday."

    def gate(self, inputs, text):
        return text, []

    def checks(self, inputs, document):
        rude = [Finding(place="body", quote="", problem="Rude.")] if document.contains("Oi") else []
        return [Check(name="Polite", findings=rude)]

    def compose(self, inputs, keys, base):
        sections = [WrittenSection(key=key, text=self.greeting, contradicts_fact=None) for key in keys]
        return Written(sections=sections, assumptions=[], open_questions=[])

    def appendix(self, inputs):
        return {}


def test_another_kind_of_document_needs_only_a_template(desk, model, monkeypatch):
    monkeypatch.setitem(TEMPLATES, "letter", Letter())
    model.queue(*repaired_chain())
    desk.produce(template="letter")
    assert "Version 1, adopted" in desk.click("adopt")
    assert all("Vedic" not in str(each) and "It is Tuesday." in str(each) for each in model.requests)


def test_a_guides_text_that_fails_the_checks_is_blocked_and_refunded(desk, monkeypatch):
    monkeypatch.setitem(TEMPLATES, "letter", Letter(greeting="Oi"))
    desk.produce(template="letter")
    assert (desk.chain.stop_reason, desk.balance) == ("blocked", 100)


def test_a_guides_edit_that_has_nothing_else_to_say_is_refunded(desk):
    desk.produce(sections=["career_lead"])
    desk.click("adopt")
    desk.edit("", sections=["career_lead"])
    work()
    assert (desk.chain.stop_reason, desk.balance) == ("no_change", 90)
