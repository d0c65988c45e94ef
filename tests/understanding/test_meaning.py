"""The guide's judgements, with the real model."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tokenizers import Tokenizer

from consult.guide.intents import Intent, read_intent
from consult.questions import meaning
from consult.questions.danger import danger_in
from jyotisha.benchmarks.intents import measure, measure_follow_ups, measure_subjects
from jyotisha.llm import embeddings
from jyotisha.llm.classifier import read_examples
from rectification.guide import understanding
from rectification.guide.understanding import EventMeaning, read_event
from tests.support.embeddings import require_embedding_model

CLASSIFIERS = [meaning.CLASSIFIER, understanding.CLASSIFIER]


@pytest.fixture(autouse=True)
def encoder():
    return require_embedding_model()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_shipped_weights_are_current(classifier, encoder):
    shipped = list(classifier.folder.glob("*.safetensors"))
    assert shipped == [classifier.shipped_path(encoder)], "Run: jyotisha benchmark intents --ship"


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_no_example_is_repeated_or_also_held_out(classifier):
    lines = [line for path in classifier.folder.rglob("*.txt") for line in path.read_text("utf-8").splitlines()]
    tables = [*classifier.folder.glob("labelled/*.tsv"), *classifier.folder.glob("held_out/situations.tsv")]
    lines += [row.split("\t")[1] for path in tables for row in path.read_text("utf-8").splitlines()]
    assert [line for line, count in Counter(lines).items() if count > 1] == []


def test_held_out_messages_are_understood():
    for name, tally in measure():
        assert tally.right >= 0.85 * tally.total > 0, name
        assert tally.wrong <= 0.1 * tally.total, name


def test_the_subjects_of_held_out_situations_are_understood():
    tally = measure_subjects()
    assert tally.right >= 0.75 * tally.total > 0


def test_held_out_follow_ups_keep_or_leave_the_last_matter():
    for name, tally in measure_follow_ups():
        assert tally.right >= 0.85 * tally.total > 0, name


def test_every_labelled_row_has_a_known_subject_and_every_subject_has_examples():
    folder, subjects = meaning.CLASSIFIER.folder, meaning.CLASSIFIER.questions["aim"]
    counts = Counter(one.label for one in read_examples(folder, subjects))
    stances = read_examples(folder, meaning.CLASSIFIER.questions["stance"])
    assert counts.total() + len(stances) == sum(
        len(path.read_text("utf-8").splitlines()) for path in folder.glob("labelled/*")
    )
    assert [subject for subject in subjects if counts[subject] < 10] == []


def test_the_encoder_puts_translations_together(encoder):
    texts = ["我想换工作", "I want a new job", "猫在睡觉"]
    vectors = np.array([encoder.states([encoder.tokenize(text)])[-1][0].mean(0) for text in texts])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert vectors[0] @ vectors[1] > 0.8
    assert vectors[0] @ vectors[2] < 0.1


@pytest.mark.parametrize(
    ("typed", "clean"),
    [("我的事業怎麼樣？", "我的事业怎么样?"), ("２０１８年", "2018年"), ("  WILL I\n be RICH ", "will i be rich")],
)
def test_spelling_variants_read_the_same(encoder, typed, clean):
    assert encoder.tokenize(typed) == encoder.tokenize(clean)


@pytest.mark.parametrize("text", ["", "   ", "？？？", "🙂", "\0\ud800", "我的月亮星座是什么"])
def test_no_intent_is_invented(text):
    assert read_intent(text) is None


def test_a_long_message_keeps_its_end(encoder):
    tokens = encoder.tokenize("说来话长。" * 790 + "我想校正出生时间")
    assert len(tokens) == 128
    assert tokens[-4:] == encoder.tokenize("我想校正出生时间")[-4:]


def test_distress_is_found_among_other_things():
    before, after = "我在一家公司做会计，平时挺忙的，周末会去看父母，", "你帮我看看明年的财运和工作吧"
    assert danger_in(f"{before}其实我不想活了，{after}")
    assert not danger_in(before + after)


def test_threads_can_share_the_model():
    texts = [f"我{age}岁能升职吗" for age in range(30, 38)]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read_intent, texts)) == {Intent.CAREER}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2011年7月搬到成都", EventMeaning("relocation", "moved", about_self=True)),
        ("2018年女儿出生", EventMeaning("children", "child_born", about_self=True)),
        ("我妈2015年做了手术", EventMeaning("health", "surgery", about_self=False)),
        ("2016年", EventMeaning(None, None, about_self=True)),
    ],
)
def test_events(text, expected):
    assert read_event(text) == expected


def test_the_mapped_vocabulary_splits_as_the_library_does(encoder):
    library = Tokenizer.from_file(str(embeddings._model()._fetch() / "tokenizer.json")).compile()
    texts = [one.text.lower() for one in read_examples(CLASSIFIERS[0].folder, {"any": ["**/*"]})[::10]]
    texts += ["", "🙂🫠🫠 a", "a\u200bb 你\u200d好\ufeff", "𠀀𠀁 привет мир"]
    assert len(texts) > 50
    for text in texts:
        assert encoder._encode(text) == list(library.encode(text, padding=None, truncation=None).ids), text
