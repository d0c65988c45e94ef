import pytest

from jyotisha.llm import classifier_kernel, embeddings
from jyotisha.llm.classifier import Classifier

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
