"""Whole messages, with the real model. Today is Friday, 25 December 2026."""

from datetime import date

import numpy as np
import pytest
from safetensors.numpy import load_file

from consult.guide.intents import Intent, read_intent
from consult.questions.marks import marks_of
from consult.questions.meaning import CLASSIFIER
from consult.questions.question import Aim, Form, Question, Term
from consult.questions.reading import read_question
from jyotisha.judgement.matters import Matter
from jyotisha.llm import classifier_kernel
from jyotisha.llm.classifier import read_examples
from jyotisha.llm.encoder import Encoder
from tests.support.embeddings import require_embedding_model


@pytest.fixture(autouse=True)
def encoder():
    return require_embedding_model()


def read(*messages):
    questions = []
    for message in messages:
        questions.append(read_question(message, questions, date(1995, 5, 10), date(2026, 12, 25)))
    return questions[-1]


def year(number):
    return ((date(number, 1, 1), date(number, 12, 31)),)


def test_a_follow_up_inherits_across_why_simpler_and_thanks():
    question = read("明年能跳槽吗", "为什么这么说", "说简单点", "谢谢", "那后年呢")
    assert question == Question(Form.WHETHER, (Matter.CAREER,), year(2028), aim=Aim.JOB_CHANGE)


@pytest.mark.parametrize("messages", [("2028年事业怎么样", "财运呢"), ("how is my career in 2028", "and money?")])
def test_a_new_matter_keeps_the_period(messages):
    assert read(*messages) == Question(Form.OUTLOOK, (Matter.WEALTH,), year(2028))


def test_months_are_sought_inside_the_year_asked_about_and_years_beyond_it():
    months, years = read("明年财运怎么样", "具体哪几个月"), read("明年财运怎么样", "哪年最好")
    assert months == Question(Form.WHEN, (Matter.WEALTH,), year(2027), wants_months=True)
    assert years == Question(Form.WHEN, (Matter.WEALTH,))


@pytest.mark.parametrize("text", ["今天运势怎么样", "我什么时候能发财", "我是什么性格"])
def test_a_full_question_inherits_nothing(text):
    assert read("2029年能结婚吗", text) == read(text)


def test_a_term_follows_a_lookup():
    assert read("我的上升是什么", "七宫呢") == Question(Form.FACT, term=Term.HOUSE, number=7)
    assert read("我的土星在第几宫", "这是什么意思") == Question(Form.MEANING, term=Term.SATURN)


def test_a_past_year_is_a_question_and_no_complaint():
    assert read("我2017年过得如何") == Question(Form.OUTLOOK, (Matter.GENERAL,), year(2017), is_past=True)


def test_an_event_told_before_any_reading_is_no_complaint():
    assert read("2015年出过车祸").form != Form.DOUBT


def test_a_good_day_is_sought_in_the_coming_month():
    assert read("最近哪天适合领证").spans == ((date(2026, 12, 25), date(2027, 1, 23)),)


def test_a_named_city_is_kept():
    question = read("拿到了厦门的offer 要不要去")
    assert (question.form, question.options) == (Form.WHETHER, ("厦门",))


def test_a_typed_birth_asks_for_a_match():
    question = read("我男朋友1993年6月2日下午3点半在绵阳出生")
    assert (question.form, question.birth.place, question.spans) == (Form.MATCH, "绵阳", ())


def test_another_persons_life_is_marked():
    assert read("我弟弟明年能升职吗").about_another
    assert not read("我明年能升职吗").about_another


@pytest.mark.parametrize("text", ["", "  ", "？？？", "🙂", "\0\ud800"])
def test_a_message_without_words_gets_buttons(text):
    assert read(text) == Question()


@pytest.mark.parametrize("text", ["0月0号呢", "未来999999999年", "99岁到十七八岁", "2027-13-45", "1900年腊月三十呢"])
def test_an_impossible_date_is_no_period(text):
    assert read("明年事业怎么样", text).spans in ((), year(2027))


def test_a_message_passes_through_the_model_once(monkeypatch):
    passes, states = [], Encoder.states
    monkeypatch.setattr(Encoder, "states", lambda self, batch: passes.append(batch) or states(self, batch))
    text = "我在一家工厂做质检，已经干了五年，最近效益不太好，想问问明年能不能换个工作"
    assert (read(text).form, read_intent(text)) == (Form.WHETHER, Intent.CAREER)
    assert len(passes) == 1


def test_shipped_weights_were_made_with_these_word_lists(encoder):
    texts = {one.text for heads in CLASSIFIER.questions.values() for one in read_examples(CLASSIFIER.folder, heads)}
    current = classifier_kernel.pack_marks([marks_of(text) for text in sorted(texts)])
    shipped = load_file(CLASSIFIER.shipped_path(encoder))
    assert all(np.array_equal(shipped[name], current[name]) for name in current), "Run: benchmark intents --ship"
