from collections.abc import Iterable
from dataclasses import dataclass

from consult.guide.readings.phrases import paragraphs
from jyotisha.language.guard import Facts


@dataclass(frozen=True)
class Section:
    """`text` is Markdown. The lead has no heading."""

    key: str
    heading: str
    text: str
    depends_on_minute: bool = False


@dataclass(frozen=True)
class Reading:
    text: str
    facts: Facts
    sections: tuple[Section, ...]

    @classmethod
    def of(cls, sections: Iterable[Section], facts: Facts) -> "Reading":
        written = tuple(section for section in sections if section.text)
        text = paragraphs(*(paragraphs(each.heading and f"### {each.heading}", each.text) for each in written))
        return cls(text, facts, written)
