"""What the spelling and grammar of a message show. The classifier weighs these beside the embedding."""

import re

from consult.questions.details import matters_named
from consult.questions.words import Message, found

_TOKEN = re.compile(r"[a-z']+|[0-9]+|[^\s,.。!~]")
_CUE = 2.5
_BACKGROUND = 0.6
_LONGEST_READ = 300


def marks_of(text: str) -> dict[str, float]:
    message = Message(text if len(text) <= 2 * _LONGEST_READ else text[:_LONGEST_READ] + text[-_LONGEST_READ:])
    whole, point = message.text, message.point
    marks = dict.fromkeys(_grams(whole), _BACKGROUND) | dict.fromkeys(_grams(point), 1.0)
    forms, matters = found("form", point), matters_named(point) or matters_named(message.kept)
    signs = found("danger_signs", whole)
    has_term = bool(found("term", whole))
    cues = [
        *(f"form {name}" for name in forms or ["none"]),
        f"forms {forms} {has_term}",
        *(f"matter {name}" for name in list(map(str, matters)) or ["none"]),
        *(f"danger {name}" for name in message.dangers),
        *(f"sign {name}" for name in signs),
        *(f"tone {name}" for name in found("tone", whole)),
        *(f"aim {name}" for name in found("any_matter", whole)),
    ]
    if len(signs) > 1 and not {"figure", "dated"} & set(signs):
        cues.append("several signs")
    if has_term:
        cues.append(f"term {'mine' in found('grammar', point)}")
    background = [f"grammar {name}" for name in found("grammar", whole) if name != "filler"]
    background += [f"matter {name}" for name in matters_named(message.kept)]
    return marks | dict.fromkeys(background, 1.0) | dict.fromkeys(cues, _CUE)


def _grams(text: str) -> list[str]:
    """Characters and their pairs in Chinese, words and their pairs in English."""
    tokens = [f"#{len(token)}" if token.isdigit() else token for token in _TOKEN.findall(text)]
    return [*tokens, *map("".join, zip(["^", *tokens], [*tokens, "$"], strict=True))]
