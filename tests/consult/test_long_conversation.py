"""Twenty turns with the built-in guide, as a person would have them."""

import re
from collections import Counter

import pytest

from billing import statement

PAID, FREE = True, False
TURNS = [
    ("你好", "Hello there", FREE),
    ("我什么时候能换工作？", "When can I change jobs?", PAID),
    ("为什么这么说？", "Why do you say that?", FREE),
    ("说简单点", "Can you put that more simply?", FREE),
    ("感情呢", "And what about love?", PAID),
    ("我明年财运怎么样", "How will my finances be next year?", PAID),
    ("那后年呢", "And the year after?", PAID),
    ("我的上升星座是什么", "What is my ascendant?", FREE),
    ("大运是什么意思", "What is a dasha?", FREE),
    ("我2019年过得怎么样", "How was 2019 for me?", PAID),
    ("对，说得真准", "Yes, that is spot on", FREE),
    ("今天运势怎么样", "How is today for me?", PAID),
    ("最近好焦虑，睡不着", "I feel so anxious lately and can't sleep", FREE),
    ("我适合出国吗", "Should I move abroad?", PAID),
    ("为什么？", "Why?", FREE),
    ("我什么时候能换工作？", "When can I change jobs?", FREE),
    ("什么时候适合买房", "When is a good time to buy a house?", PAID),
    ("我是个什么性格的人", "What is my personality like?", PAID),
    ("这个怎么收费", "How much does this cost?", FREE),
    ("谢谢你", "Thank you so much", FREE),
]


def years_in(reply):
    return set(re.findall(r"20\d\d", reply.text))


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_twenty_turns(chat, owner, understanding, language):
    texts = [turn[language == "en"] for turn in TURNS]
    replies = [chat.ask(text) for text in texts]

    assert [(text, reply.is_reading) for text, reply in zip(texts, replies, strict=True)] == [
        (text, turn[2]) for text, turn in zip(texts, TURNS, strict=True)
    ]
    assert {(each.status, each.turn.language, each.turn.dropped_sentences) for each in replies} == {
        ("complete", language, 0)
    }
    paragraphs = Counter(paragraph for reply in replies for paragraph in reply.text.split("\n\n"))
    assert [paragraph for paragraph, times in paragraphs.items() if times > 1] == []

    when, why, simpler = replies[1:4]
    best = when.answer["judgement"]["matters"][0]["windows"][0]
    for reply in (why, simpler, replies[15]):
        assert reply.answer["judgement"]["matters"][0]["windows"][0] == best
        assert best["start"][:4] in years_in(reply)
    assert 2 * len(simpler.text) <= len(when.text)

    charged = [entry.reservation for entry in statement.entries_of(owner).reverse() if entry.reservation]
    assert charged == [reply.turn.reservation for reply in replies if reply.is_reading]
