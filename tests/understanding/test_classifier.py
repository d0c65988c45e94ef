import numpy as np
import pytest

from jyotisha.llm import classifier_kernel, embeddings
from jyotisha.llm.classifier import Classifier, Example, read_examples

QUESTIONS = {"topic": {"colour": ["colours"], "animal": ["*"]}}


@pytest.fixture
def examples(tiny_model, tmp_path):
    folder = tmp_path / "examples"
    folder.mkdir()
    (folder / "colours.txt").write_text("red\ngreen\nblue\nred green\ngreen blue\n")
    (folder / "pets.txt").write_text("cat\ndog\nfish\ncat dog\ndog fish\n")
    return folder


def test_another_model_is_trained_before_it_is_ready_and_only_once(examples, tmp_path, monkeypatch):
    classifier = Classifier(examples, QUESTIONS)
    embeddings.wait_until_ready()
    monkeypatch.delattr(classifier_kernel, "fit")
    assert len(list((tmp_path / "classifiers").iterdir())) == 1
    assert classifier.choose("topic", "blue red", 0.5) == "colour"
    assert Classifier(examples, QUESTIONS).choose("topic", "fish cat", 0.5) == "animal"


def test_edited_examples_outdate_shipped_weights(examples):
    encoder = embeddings.wait_until_ready()
    Classifier(examples, QUESTIONS).ship(encoder)
    (examples / "colours.txt").write_text("cat\ndog\n")
    (examples / "pets.txt").write_text("red\nblue\n")
    edited = Classifier(examples, QUESTIONS)
    assert edited.choose("topic", "cat", 0.5) == "colour"
    shipped = edited.ship(encoder)
    assert list(examples.glob("*.safetensors")) == [shipped]


def test_a_label_below_the_threshold_is_withheld(examples):
    embeddings.wait_until_ready()
    classifier = Classifier(examples, QUESTIONS)
    best = max(classifier.judge("topic", "red cat").values())
    assert classifier.choose("topic", "red cat", best) is not None
    assert classifier.choose("topic", "red cat", best + 0.01) is None


def test_spelling_tells_apart_words_that_the_model_does_not_know(examples):
    (examples / "colours.txt").write_text("reddish\nbluish\ngreenish\npinkish\n")
    (examples / "pets.txt").write_text("piglet\nowlet\neaglet\nswiftlet\n")
    classifier = Classifier(examples, QUESTIONS, lambda text: {text[-2:]: 1.0})
    embeddings.wait_until_ready()
    assert [classifier.choose("topic", text, 0.5) for text in ("greyish", "froglet")] == ["colour", "animal"]


def test_a_part_is_judged_apart_from_the_rest(examples):
    classifier = Classifier(examples, QUESTIONS)
    embeddings.wait_until_ready()
    text = "cat dog fish cat dog red green blue"
    assert classifier.judge("topic", text, "red green blue")["colour"] > classifier.judge("topic", text)["colour"]


def test_a_row_is_labelled_by_the_start_of_its_topic(examples):
    (examples / "labelled").mkdir()
    (examples / "labelled/all.tsv").write_text("wild/birds/owls\towlet\nwildflowers/red\tpoppy\nwild/fish\tpike\n")
    question = {"bird": ["wild/birds"], "animal": ["wild/*"]}
    assert read_examples(examples, question) == [Example("owlet", "bird"), Example("pike", "animal")]


def test_fitting_by_halves_gives_the_weights_of_fitting_at_once(monkeypatch):
    chance = np.random.default_rng(0)
    labels = chance.integers(0, 4, 1200)
    # Near repeats, as among real examples, are what strains single precision.
    features = (chance.normal(size=(4, 1, 20))[labels] + 0.5 * chance.normal(size=(1200, 1, 20))).astype(np.float32)
    fitted = []
    for most in (100, 2000):
        monkeypatch.setattr(classifier_kernel, "_MOST_AT_ONCE", most)
        fitted.append(classifier_kernel.fit(features, {"topic": labels})["topic"])
    assert np.abs(fitted[0] - fitted[1]).max() < 0.01 * np.abs(fitted[1]).max()
