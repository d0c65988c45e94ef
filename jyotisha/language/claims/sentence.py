"""One sentence with everything that its readers share."""

from jyotisha.language.claims.context import Context
from jyotisha.language.claims.lookup import People
from jyotisha.language.claims.outline import Outline
from jyotisha.language.claims.owners import Owners
from jyotisha.language.claims.stance import Stance


class Sentence:
    def __init__(self, outline: Outline, people: People, context: Context) -> None:
        self.outline = outline
        self.people = people
        self.context = context
        self.stance = Stance(outline, lesson=context.lesson)
        self.owners = Owners(outline, people, context.owners)
        self.taken: set[int] = set()
        """The positions of the dates that belong to a period."""
