import random

import pytest

from jyotisha.language.sentences import SentenceSplitter, drop_sentences, is_question, split_sentences

# ¦ marks where one piece ends and the next begins.
TEXTS = [
    "好。¦真的吗？！¦是的",
    "你好!¦再见?¦好",
    "他说：“搬家了。”¦我记下了。",
    "你问「会好吗？」，我想会的。",
    '他说"搬家了。"¦"好。"',
    "**重要。**¦其次。¦**再次**。",
    "先这样；再那样……然后呢？",
    "大约7.5年。¦Fine.¦好。",
    "One.¦ Two!¦  Three?¦\n\nFour",
    "Dr. Okoro said so, e.g. in 2016.¦ See example.org for more.",
    "It was 9:07 a.m. on Monday.¦ It was 9:07 a.m.¦ Tell me more.",
    "It was 9:07 p.m. Beijing time.¦ Good.",
    "时间是9:07 a.m.。¦好。",
    "You moved in Sept. 2016, to the U.S. Army base.¦ B. V. Raman agrees.",
    "Take plan B.¦ It works.",
    "So do I.¦ Nothing changed.",
    "The answer is no.¦ 2016 was calm.",
    "Jobs, moves, etc. all help.¦ Well... maybe.",
    'You asked "why?" and left.¦ She said "go."¦ It\'s done.',
    "It is 9:05.¦ 72% fit.",
    "It is **72%**.¦ **Good.**¦ Next.",
    "It is 9:05.¦Tell me more.",
    "# Title¦\n\n1. First.¦ More.¦\n2. Second¦\r\n   - Inner¦\n",
    "| a。b | c. D |¦\n|---|---|",
]


@pytest.mark.parametrize("marked", TEXTS)
def test_sentences_end_where_a_reader_would_end_them(marked):
    assert split_sentences(marked.replace("¦", "")) == marked.split("¦")


def test_any_chunking_gives_the_same_pieces_and_loses_nothing():
    generator = random.Random(3)
    atoms = [*"。！？.!?…\n \"'”*|-好A1", "**", "a.m.", "Dr.", " The", "\n1. ", "word"]
    for _ in range(1000):
        chunks = ["".join(generator.choices(atoms, k=generator.randint(0, 5))) for _ in range(8)]
        splitter = SentenceSplitter()
        pieces = [piece for chunk in chunks for piece in splitter.feed(chunk)] + splitter.close()
        assert pieces == split_sentences("".join(chunks))
        assert "".join(pieces) == "".join(chunks)
        assert all(piece.strip() for piece in pieces[:-1])


@pytest.mark.parametrize(("sentence", "following"), [("好。", "再"), ("Good.", " "), ("标题", "\n")])
def test_a_sentence_is_released_by_the_next_character(sentence, following):
    splitter = SentenceSplitter()
    assert splitter.feed(sentence) == []
    assert splitter.feed(following) == [sentence]


@pytest.mark.parametrize("sentence", ["哪一年？", " When? ", "**还记得吗？**", "是这样吗", "Really?!"])
def test_questions(sentence):
    assert is_question(sentence)


@pytest.mark.parametrize("sentence", ["记下了。", "你问「好吗？」，我答了。", ""])
def test_statements(sentence):
    assert not is_question(sentence)


def test_dropping_a_sentence_keeps_the_paragraphs():
    assert drop_sentences("记下了。\n\n哪一年？慢慢想。", is_question) == "记下了。\n\n慢慢想。"
