"""Finds what a sentence ties each body to. It goes by what is mentioned: a verb that it does not know is a placement."""

import re
from dataclasses import dataclass, replace
from typing import Any

from jyotisha.language.claims import cues
from jyotisha.language.claims.context import Actor
from jyotisha.language.claims.cues import ASPECTS, IN, LINKED, NOTHING, RULES, WITH
from jyotisha.language.claims.facts import LAGNA, NATAL, TRANSIT
from jyotisha.language.claims.frames import Frame, Frames
from jyotisha.language.claims.outline import Term, any_of
from jyotisha.language.claims.phrases import Member, Phrase, find_phrases, origins
from jyotisha.language.claims.sentence import Sentence
from jyotisha.language.claims.stance import denies
from jyotisha.language.claims.terms import SIGN_RULERS
from jyotisha.language.claims.timing import NOW
from jyotisha.language.claims.vocabulary import BODIES, YOGA_BODIES

IS, AT_DEGREE = "is", "at degree"

_ATTRIBUTE = re.compile(r"\)?(?:[里中内上]?的(?:那一?颗|这一?颗|一颗)?|[ -]?)(?:[CG]的?|[CG] )?")
_BARE_LEAD = re.compile(
    any_of(
        r"也就是 即 正是 就是 是 这是 也是 恰是 以及 还有 和 你 您 的 W C X 星座 宫位 星宿 月宿 位置 \( your the and also that which is i.e of sign house nakshatra"
    )
)
_BARE_TAIL = re.compile(r"(?:[ .)X里中]|星宿|月宿|nakshatra|G|\([^()]*\)?|of [a-z ]+|too|as well)*")
_TOPIC_LEAD = re.compile(
    any_of(
        r"你 您 妳 的 W C G 而 则 这 那么 同时 另外 此外 其中 加上 何况 连 整个 至于 对 对于 \( your the and but while so also a an as for with both then meanwhile 's"
    )
)
_CONTINUING = re.compile(
    r"同时|而?且|并且?|此外|另外|加上|再加|何况|不仅|[还又也更就却正恰偏]|[落坐位处照管掌飞守主]|在C|到了C|C[里中]|D|目前|现在|(?:and|also|placed|sitting|located|positioned|ruling|being|from)\b"
)
_COPULA = re.compile(
    r"(?:[是为兼当任]|\b(?:is|are|as|being|be|becomes?)\b|^ ?(?:and |also )?(?=your|the))(?:着|了|你|您|的|C|W|'s| |also|both|your|the|none other than)*$"
)
_DUMMY = re.compile(
    r"(?:'s| is| was| may be| can be| would be| will be) (?!(?:also |now |currently |still |not |\w+ly )?(?:in|[GHSLC]|placed|with|your|the (?:[HL]|lord|ruler)|\w+ing|\w+ed by|conj|at)\b)| (?:helps|takes|means|seems|pays|depends|all|comes)\b"
)
_ITS_GAZE = re.compile("的(?:目光|视线|相位|V)|'s (?:gaze|aspect)")
_EACH = re.compile(
    r"[都均各]|分别|各自|[是为]|代表|象征|的(?!组合|结合)|\b(?:both|each|all|are (?!in|s[ie]t|placed|found|lo)|signif\w+|represent|rule)\b"
)


@dataclass(frozen=True)
class Place:
    """Any one of `options`, which are houses (H), signs (S) or nakshatras (N)."""

    kind: str
    options: tuple[int, ...]
    origins: tuple[Actor, ...] = ()
    owners: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Tie:
    """Any one of `actors` stands in `relation` to any one of `targets`: a place, a body, a condition or a degree."""

    actors: tuple[Actor, ...]
    relation: str
    targets: tuple[Any, ...]
    at: int
    frame: Frame = Frame()
    denied: bool = False
    target_moves: bool = False


@dataclass
class Subject:
    """Each of `groups` is one of those spoken of, given as the actors that it may be."""

    groups: list[tuple[Actor, ...]]
    at: int = -1
    end: int = -1
    charts: frozenset[str] | None = None
    is_loose: bool = False
    """A period's lord or a pronoun, which is not *in* a place unless the words say so."""
    is_tied: bool = False


class TieReader:
    def __init__(self, sentence: Sentence, period_lords: set[int]) -> None:
        self.ties: list[Tie] = []
        self.subjects: list[Subject] = []
        self._sentence, self._outline, self._text = sentence, sentence.outline, sentence.outline.text
        self._frames, self._period_lords = Frames(sentence), period_lords
        self._origins = origins(self._outline)
        context = sentence.context
        self.topic, self.place = context.topic, context.place
        self._earlier = (
            [Subject(context.subjects, charts=frozenset({TRANSIT}) if context.in_transit else None)]
            if context.subjects
            else []
        )
        self._subject: Subject | None = None
        self._object: Subject | None = None
        self._waiting: list[tuple[Phrase, str, bool]] = []
        self._last_relation, self._last_frame = IN, Frame()
        self.topic_is_latest = bool(context.topic)
        self._read(find_phrases(self._outline))

    def _read(self, phrases: list[Phrase]) -> None:
        states = self._outline.find("GX")
        previous: Phrase | None = None
        for index, phrase in enumerate(phrases):
            start, end = self._outline.clause(phrase.start)[0], self._outline.clause(phrase.end - 1)[1]
            following = phrases[index + 1] if index + 1 < len(phrases) and phrases[index + 1].start < end else None
            before = previous if previous and previous.end > start else None
            lead = self._text[before.end if before else start : phrase.start]
            tail = self._text[phrase.end : following.start if following else end]
            described = [state for state in states if phrase.members and self._describes(state, phrase)]
            while states and states[0].at < phrase.start:
                if (state := states.pop(0)) not in described:
                    self._state(state)
            states = [state for state in states if state not in described]
            if phrase.members:
                skipped = self._who(phrase, lead, tail, before, following, described)
            else:
                skipped = self._where(phrase, lead, tail, before, following)
            previous = previous if skipped else phrase
        for state in states:
            self._state(state)

    def _describes(self, state: Term, phrase: Phrase) -> bool:
        """落陷的金星, "your exalted Jupiter"."""
        named = [term for member in phrase.members for term in member.terms if term.at > state.at]
        gap = self._text[state.at + 1 : named[0].at] if named else "-"
        return state.kind == "G" and bool(
            re.fullmatch(
                "(?:状态)?的(?:C|[HS]的?)?| (?:C )?" + "|" * (not self._outline.find("BL", state.at - 2, state.at)), gap
            )
        )

    def _in_clause(self, subject: Subject | None, at: int) -> bool:
        return bool(subject and subject.end > self._outline.clause(at)[0])

    def _carried(self, lead: str, at: int) -> Subject | None:
        """The subject of a clause that names none."""
        if self._subject or self._outline.find("BL", 0, self._outline.clause(self._outline.clause(at)[1] + 1)[1]):
            return self._subject
        opening = self._text[:at].lstrip()
        labelled = re.fullmatch(
            r"(?:位置|落[点宫座]|所在.{0,2}|星座|宫位|状态|星宿|position|placement|sign|house|dignity): ?", opening
        )
        if (
            self._earlier
            and not self.topic_is_latest
            and (labelled or _CONTINUING.match(lead.lstrip()) and _CONTINUING.match(opening))
        ):
            self._take(replace(self._earlier[-1]))
        return self._subject

    def _take(self, subject: Subject) -> None:
        self._subject, self._object, self.topic_is_latest = subject, None, False
        self.subjects.append(subject)

    # Who

    def _actors(self, member: Member) -> list[tuple[Actor, ...]]:
        head, owners = member.head, self._sentence.owners.at(member.terms[0].at)
        if head.kind == "B":
            return [(Actor(head.value, owners=owners),)]
        if head.kind == "L":
            return [(lord,) for lord in self._lords(head, owners)]
        known = [
            group
            for subject in ([self._subject, self._object] if self._subject else self._earlier)
            if subject
            for group in subject.groups
        ]
        return known if head.value > 1 and known else [sum(known, ())]

    def _lords(self, term: Term, owners: tuple[str, ...]) -> list[Actor]:
        """A bare 宫主星 or "its lord" is that of the last place."""
        place = self.topic if self.topic_is_latest and self.topic else self.place
        if term.value or (place and place.kind == "H"):
            return [Actor(houses=houses, owners=owners) for houses in term.value or place.value[-1:]]  # type: ignore[union-attr]
        if place and place.kind == "S":
            return [Actor(tuple(SIGN_RULERS[sign] for sign in place.value[-1]), owners=owners)]
        return [Actor(tuple(BODIES), owners=owners)]

    def _named(self, phrase: Phrase, described: list[Term]) -> Subject:
        subject = Subject([], phrase.start, phrase.end)
        for member in phrase.members:
            groups = self._actors(member)
            subject.groups += groups
            first = member.terms[0].at
            if len(member.terms) == 1 and not described:
                continue
            frame = self._frames.of(phrase.start, first, (), None, fixed=True)
            for title in member.terms:
                if title.kind == "L" and title is not member.head and groups:
                    self._titled(groups[0], title, frame)
            for state in described:
                if member is next(each for each in phrase.members if each.terms[-1].at > state.at):
                    self.ties += [Tie(group, IS, (state.value,), state.at, frame) for group in groups]
        if all(member.head.kind == "R" for member in phrase.members) and (
            known := self._subject or next(iter(self._earlier), None)
        ):
            subject.charts = known.charts
        if any(term.at in self._period_lords for member in phrase.members for term in member.terms):
            subject.groups, subject.is_loose = [sum(subject.groups, ())], True
        return subject

    def _titled(self, actors: tuple[Actor, ...], title: Term, frame: Frame, *, denied: bool = False) -> None:
        owners = self._sentence.owners.named_at(title.at) or (actors[0].owners if actors else ())
        charts = Frame(frame.charts - {TRANSIT} or frozenset({NATAL}))
        self.ties += [Tie(actors, IS, (lord,), title.at, charts, denied) for lord in self._lords(title, owners)]

    def _who(
        self,
        phrase: Phrase,
        lead: str,
        tail: str,
        before: Phrase | None,
        following: Phrase | None,
        described: list[Term],
    ) -> bool:
        """Returns whether the phrase is no more than a word in the clause, like the "its" of "casts its gaze"."""
        head = phrase.members[0].head
        own = self._subject if self._in_clause(self._subject, phrase.start) else None
        if head.kind == "R" and len(phrase.members) == 1:
            if own or (before and before.places and not self._waiting and not following):
                return self._pronoun_object(own, head, lead, tail)
            if head.written == "it" and _DUMMY.match(self._text, phrase.end):
                return True
            if (
                self.topic_is_latest
                and self.topic
                and not (following and following.places and following.places[0].kind == "H")
                and "G" not in tail
            ):
                return self._where(
                    Phrase(phrase.start, phrase.end, places=[replace(self.topic, at=head.at)]),
                    lead,
                    tail,
                    None,
                    following,
                )
        is_kind = head.kind == "B" and len(head.value) > 1
        if (
            is_kind
            and not self._waiting
            and not (following and following.places and not own and cues.LOCATIVE.search(tail))
            and not cues.between_bodies(lead, tail)
            and not cues.OCCUPIES.search(lead + tail)
        ):
            return True
        if self._is_title(phrase, lead, own):
            return False
        named = self._named(phrase, described)
        named.is_loose |= not named.groups[0]
        placed_here = False
        for place, relation, fixed in self._waiting:
            words = self._text[place.end : phrase.start]
            near = (
                replace(named, groups=named.groups[:1])
                if fixed and not re.match("的B[和与、]B[。,]", self._text[place.end :])
                else named
            )
            self._tie_places(
                near,
                place,
                relation,
                denied=denies(words) and not fixed,
                fixed=fixed or not place.start < phrase.start - 2,
                lead=words,
            )
            named.is_tied, placed_here = True, placed_here or not fixed
            lead = self._lead_before(place) if fixed else lead
        self._waiting = []
        if placed_here and not own:
            if self._last_relation != IN and self._text.isascii():
                self._object = named
                self.subjects.append(named)
            else:
                self._take(named)
            return False
        other = own or (self._carried(lead, phrase.start) if not named.is_tied or lead.strip() else None)
        if not other and self._earlier and not self.topic_is_latest and not following and len(named.groups) == 1:
            other = self._earlier[-1] if re.match("[^你]{0,3}(?:身[边旁]|旁边|[与和跟被受])|(?:beside|alongside) R", lead) else None
        if other and self._tie_bodies(other, named, lead, tail, following, elided=not own):
            self._object = named
            return False
        if not following and not named.is_tied and self._dangles(named, lead, tail):
            return False
        self._take(named)
        self._tie_members(phrase, named, lead, tail, following)
        return False

    def _lead_before(self, place: Phrase) -> str:
        start = self._outline.clause(place.start)[0]
        return re.split("[BLRHS]", self._text[start : place.start])[-1]

    def _is_title(self, phrase: Phrase, lead: str, own: Subject | None) -> bool:
        """水星是你的2宫主, and the other way round."""
        if not _COPULA.search(cues.undescribed(lead)) or self._waiting:
            return False
        titles = [term for member in phrase.members for term in member.terms]
        is_predicate = not re.match("的|'s|所", self._text[phrase.end :]) and not re.search(
            r"[作身]为|\bas\b|^ ?(?:and )?(?:your|the) $", lead if not own else ""
        )
        bare = not own and not self._outline.rest(phrase.end - 1).strip(" .)")
        if cues.LISTING.search(self._text, max(0, phrase.start - 40), phrase.start) and not own:
            return False
        if (
            all(term.kind == "L" for term in titles)
            and (is_predicate or bare and " " in lead)
            and (subject := own or self._carried(lead, phrase.start))
        ):
            frame = self._frames.of(subject.at, phrase.start, (), None, fixed=True)
            pairs = (
                zip(subject.groups, titles, strict=True)
                if len(subject.groups) == len(titles)
                else ((sum(subject.groups, ()), title) for title in titles)
            )
            for group, title in pairs:
                self._titled(group, title, frame, denied=denies(lead))
            subject.is_tied = True
            return True
        if (
            own
            and is_predicate
            and self._text[own.end - 1] == "L"
            and titles[0].kind == "B"
            and len(titles[0].value) == 1
        ):
            named = self._named(phrase, [])
            frame = self._frames.of(own.at, phrase.start, (), None, fixed=True)
            charts = Frame(frame.charts - {TRANSIT} or frozenset({NATAL}))
            self.ties += [
                Tie(sum(named.groups, ()), IS, lords, phrase.start, charts, denies(lead)) for lords in own.groups
            ]
            self.subjects.remove(own)
            self._take(replace(named, is_tied=True))
            return True
        return False

    def _pronoun_object(self, own: Subject | None, head: Term, lead: str, tail: str) -> bool:
        """In "Jupiter aspects it", "it" is the last place or the last other body."""
        relation = cues.between_bodies(lead, tail[:9]) or (RULES if cues.RULE.search(lead[-10:]) else None)
        if not own or not relation or head.written == "its" or tail[:1] in ("的", "G"):
            return True
        others = [subject for subject in [*self._earlier, *self.subjects] if subject is not own]
        targets: list[Any] = [actor for subject in others[-1:] for group in subject.groups for actor in group]
        targets += [Place(self.place.kind, sum(self.place.value, ()))] if self.place else []
        if targets:
            self._add(own, relation, tuple(targets), head.at, denied=denies(lead))
        return False

    def _tie_bodies(
        self, subject: Subject, named: Subject, lead: str, tail: str, following: Phrase | None, *, elided: bool
    ) -> bool:
        """Whether the second of two bodies is the first one's object, and not a new subject."""
        has_place = bool(following and following.places and cues.to_place(tail, "", "H") in (IN, None))
        with_word = re.search(r"[和与跟同被受]|得到|有", lead)
        lead = cues.undescribed(lead)
        said = cues.between_bodies(
            lead, tail if with_word or not (elided or following) or re.match("的|'s", tail) else ""
        )
        if said == WITH and has_place and subject.is_tied and re.fullmatch(" ?with (?:the |your )?", lead):
            return False
        if elided and (
            not said
            or not lead.strip()
            or (named.is_tied and tail.strip(" .") and not with_word and not self._text.isascii())
        ):
            return False
        if named.is_loose or (subject.is_loose and self._text[subject.at] != "R" and subject.at >= 0):
            return False
        if not said:
            qualities = re.match("的|'s", self._text[subject.end :]) or re.match("的|'s", tail)
            if has_place and (subject.is_tied or not lead.strip()):
                return False
            if (
                qualities
                or subject.is_loose
                or re.fullmatch("[、和与及]", lead)
                or cues.SIGNIFIES.search(lead + tail[:6])
                or cues.LISTING.search(lead)
                or re.search("[比像是为]|\\b(?:like|as|is|or|from|to)\\b", lead)
            ):
                return not has_place
        passive = said == ASPECTS and cues.PASSIVE.search(lead)
        moves = self._frames.prefix(named.at) == TRANSIT
        for group in named.groups:
            if passive or (
                moves and subject.charts != {TRANSIT} and self._frames.prefix(max(subject.at, 0)) != TRANSIT
            ):
                for target in subject.groups:
                    self._add(replace(named, groups=[group]), said or LINKED, target, named.end, denied=denies(lead))
            elif said == ASPECTS and re.search("[和与跟]", lead):
                self._add(subject, cues.MUTUAL, group, named.at, denied=denies(lead + tail[:3]), target_moves=moves)
            else:
                self._add(subject, said or LINKED, group, named.at, denied=denies(lead + tail[:3]), target_moves=moves)
        return True

    def _tie_members(self, phrase: Phrase, named: Subject, lead: str, tail: str, following: Phrase | None) -> None:
        """水星和土星挤在同一个宫里, "the conjunction of Mars and Rahu"."""
        if len(named.groups) < 2 or named.is_loose and phrase.members[0].head.kind != "R":
            return
        if following and (
            following.members or cues.to_place(tail, "", "H") not in (IN, None) or cues.LOCATIVE.search(tail)
        ):
            return
        words = re.sub(
            r"\bwith\b", "", f"{lead[-20:] if 'conj' in lead else ''} {tail[:12] if not tail.isascii() else tail[:48]}"
        )
        relation = cues.between_bodies(words)
        if (
            not relation
            and re.match(r"[^,]{0,5}[落坐住待][在于]| (?:sit|stand|lie|rest)\b", tail)
            and not _EACH.search(tail)
            and not re.search("[GHS]", tail)
        ):
            relation = WITH
        if relation:
            first = replace(named, groups=named.groups[:1])
            for group in named.groups[1:]:
                moves = self._frames.prefix(phrase.members[-1].terms[0].at) != NATAL
                self._add(
                    first,
                    cues.MUTUAL if relation == ASPECTS else relation,
                    group,
                    phrase.end + len(tail) - 1,
                    denied=denies(tail[:8]),
                    target_moves=moves,
                )

    def _dangles(self, named: Subject, lead: str, tail: str) -> bool:
        """A body with no place of its own may still be tied to the last one: 又有木星照着, "ruled by Venus"."""
        place = self.topic if self.topic_is_latest and self.topic else self.place
        words, lead = f"{lead} {tail[:8]}", cues.undescribed(lead)
        if not place or named.is_loose or re.search("[GY]", tail):
            return False
        if (
            re.search(r"\b(?:ruled|owned|governed) by|(?:主星|守护星|主人)[就正]?[是为]|(?:ruler|lord) is", lead)
            or re.search("[由归]$", lead)
            and cues.RULE.search(lead + tail)
        ):
            relation = RULES
        elif (
            cues.OCCUPIES.search(lead)
            or re.match(f"[也正就还都稳]{{0,3}}(?:{cues.OCCUPIES.pattern})(?:$|其|着$)", tail)
            or (self.topic_is_latest and re.search(r"(?:有|\bha(?:ve|s) (?:the )?)$", lead) and not tail.strip(" ."))
        ):
            relation = IN
        elif cues.ASPECT.search(words) and (cues.PASSIVE.search(lead) or self.topic_is_latest and place.at >= 0):
            relation = ASPECTS
        elif (
            self.topic_is_latest
            and place.at >= 0
            and not (lead + tail).strip(" .。")
            and place.kind == "H"
            and self._text[named.at - 2 : named.at] != ", "
        ):
            relation = LINKED
        else:
            return False
        self._tie_places(
            named,
            Phrase(named.end, named.end, places=[replace(place, at=named.end - 1)]),
            relation,
            denied=denies(lead),
            fixed=True,
        )
        if relation == IN or not self.topic_is_latest and not self._subject:
            self._take(named)
        else:
            self._object = named
            self.subjects.append(named)
        return True

    # Where

    def _where(self, phrase: Phrase, lead: str, tail: str, before: Phrase | None, following: Phrase | None) -> bool:
        is_echo = all(term.kind == "T" for term in phrase.places)
        if is_echo and not (
            self.place
            and (
                cues.to_place(lead, "", "H")
                or following
                or self._text.isascii()
                and self._in_clause(self._subject, phrase.start)
                and len(lead) < 12
            )
        ):
            return True
        if is_echo and self.place:
            phrase = replace(phrase, places=[replace(self.place, at=phrase.start)])
        phrase.places = [term for term in phrase.places if term.kind != "T"]
        kind, own = phrase.places[0].kind, self._in_clause(self._subject, phrase.start)
        said = cues.to_place(lead, tail, kind)
        next_who = following if following and following.members else None
        is_rising = (
            [term.kind for term in phrase.places] in (["H", "S"], ["S", "H"])
            and "的" not in tail
            and (1,) in [term.value[0] for term in phrase.places if term.kind == "H"]
        )
        after_who = self._text[next_who.end : next_who.end + 2] if next_who else ""
        unplaced = own and self._subject and not self._subject.is_tied and "的" not in tail and not self._text.isascii()
        if (
            next_who
            and _ATTRIBUTE.fullmatch(tail)
            and not is_rising
            and not unplaced
            and not is_echo
            and not re.match("[ 的]?P", after_who)
        ):
            relative = said == RULES or (
                said == ASPECTS
                and not own
                and bool(self._outline.rest(next_who.end - 1).strip("。 ."))
                and not re.search("[和与跟]", lead)
            )
            self._waiting.append((phrase, said if relative and said else IN, True))
            self._cusp(phrase)
            self.place = phrase.places[-1]
            return True
        tied = None
        if own and self._subject:
            located = (
                self._object
                and self._in_clause(self._object, phrase.start)
                and re.fullmatch(r"所在的|\(| ?\(?(?:(?:placed|sitting|which is) )?in (?:the |your )?", lead)
            )
            again = before and before.places and not located and not re.fullmatch(r"[、和与及]|以及", lead)
            subject = self._object if located and self._object else self._subject
            listed = re.fullmatch(r"[、和与及或]|以及|还是| or (?:your |the )?", lead) and not (before and before.places)
            default = (
                NOTHING
                if listed
                and not cues.between_bodies(tail)
                or again
                and re.fullmatch("[、和与及]", lead)
                and not self._subject.is_tied
                else LINKED
                if again or subject.is_loose and lead.strip(" 's") not in ("是", "is")
                else self._last_relation
                if before and before.places
                else IN
            )
            if subject.is_loose and not subject.groups[0] and said is None:
                default = NOTHING
            tied = self._tie_places(
                subject, phrase, default if said is None else said, denied=denies(lead), fixed=bool(located), lead=lead
            )
        elif (
            next_who
            and not is_rising
            and not (
                said
                and cues.between_bodies(tail, self._outline.rest(next_who.end - 1)[:6]) in (WITH, cues.OPPOSITE)
                and self._subject
            )
        ):
            rest = self._outline.rest(next_who.end - 1)
            relation = (
                NOTHING if cues.LISTING.search(lead) and not cues.OCCUPIES.search(tail) else cues.from_place(tail, rest)
            )
            if before and before.places:
                self._cusp(phrase, before)
            if relation and not (is_echo and relation == IN and not re.search("[有坐住落是]|sits|is|have", tail)):
                self._waiting.append((phrase, relation, False))
            self._be_topic(phrase)
        else:
            tied = self._alone(phrase, lead, tail, said, before)
        if tied != IN and not (tied and self._last_frame.charts != {NATAL}):
            self._cusp(phrase)
        self.place = next((term for term in reversed(phrase.places) if term.kind == "H"), phrase.places[-1])
        return False

    def _alone(self, phrase: Phrase, lead: str, tail: str, said: str | None, before: Phrase | None) -> str | None:
        """A place in a clause that names no body."""
        kind = phrase.places[0].kind
        if before and before.places:
            if self._subject and self._subject.is_tied and not self.topic_is_latest:
                return self._tie_places(
                    self._subject, phrase, self._last_relation if said is None else said, denied=denies(lead), lead=lead
                )
            self._cusp(phrase, before, denied=denies(lead))
            return None
        bare = _BARE_LEAD.fullmatch(lead) and _BARE_TAIL.fullmatch(tail)
        if (
            self.topic_is_latest
            and self.topic
            and kind != self.topic.kind
            and (bare or said == IN or _COPULA.search(lead))
            and (self.topic.at >= 0 or _CONTINUING.match(lead))
        ):
            self._cusp(phrase, Phrase(0, 0, places=[self.topic]), denied=denies(lead))
            return None
        subject = self._carried(lead, phrase.start)
        if (
            not subject
            and (yogas := [term for term in self._outline.find("Y", 0, phrase.start) if term.value in YOGA_BODIES])
            and said == IN
        ):
            subject = Subject([(Actor(YOGA_BODIES[yogas[-1].value], owners=self._sentence.owners.latest),)])
        rising = (
            len(phrase.places) > 1
            and not lead.strip()
            and phrase.places[0].value == ((1,),)
            and kind == "H"
            or re.search("rising|ascendant|上升", phrase.places[-1].written)
            and len(phrase.places) > 1
            and said is None
        )
        if bare and subject and not rising and not self.topic_is_latest:
            subject = (
                self._object
                if self._object and self._object.is_tied and self._object.end > phrase.start - 12
                else subject
            )
            if subject.is_tied:
                return self._tie_places(
                    subject,
                    phrase,
                    self._last_relation,
                    frame=self._last_frame if "C" not in lead and self._last_relation != RULES else None,
                )
            if (
                not subject.is_loose
                and not cues.LISTING.search(self._text, 0, phrase.start)
                and not re.search("and|[和及有]", lead)
            ):
                return self._tie_places(subject, phrase, IN)
        is_topic = _TOPIC_LEAD.fullmatch(cues.undescribed(lead)) and not (re.search("对", lead) and said) or rising
        start, end = self._outline.clause(phrase.end - 1)
        next_is_who = re.match(r", ?(?:你有|you have |[你的C]|the |your )*[BL]", self._text[end:])
        if (
            said
            and next_is_who
            and _BARE_TAIL.fullmatch(tail)
            and not (subject and subject.at >= 0)
            and not cues.LISTING.search(lead)
        ):
            self._waiting.append((phrase, said, False))
        elif subject and not is_topic and not cues.LISTING.search(lead) and said != NOTHING:
            if (
                self._object
                and self._object.end == start - 1
                and re.match(" (?:which|who|in|the (?:ruler|lord)) ", lead)
            ):
                subject = self._object
            weak = (
                subject.is_loose
                and not subject.is_tied
                and self._text[max(subject.at, 0)] != "R"
                or subject.is_tied
                and len(lead) > 6
            )
            return self._tie_places(subject, phrase, said or (LINKED if weak else IN), denied=denies(lead), lead=lead)
        self._be_topic(phrase)
        return None

    def _be_topic(self, phrase: Phrase) -> None:
        self.topic = next((term for term in phrase.places if term.kind == "H"), phrase.places[0])
        self.topic_is_latest = True

    def _cusp(self, phrase: Phrase, before: Phrase | None = None, *, denied: bool = False) -> None:
        """第10宫是金牛座, "Leo rising"."""
        places = [*(before.places if before else []), *phrase.places]
        houses = [term for term in places if term.kind == "H"]
        between = self._text[before.end : phrase.start] if before and before.end else ""
        if (
            len({term.value for term in houses}) != 1
            or len(houses[0].value) > 1
            or re.search("[和与、比像]|\\b(?:and|like|than)\\b", between)
        ):
            return
        actor = Actor(houses=houses[0].value[0], owners=self._sentence.owners.at(max(houses[0].at, 0)), is_house=True)
        others = [term for term in places if term.kind == "S" or (term.kind == "N" and actor.houses == (1,))]
        for kind in {term.kind for term in others} if not self._origins else ():
            options = tuple(option for term in others if term.kind == kind for option in term.value[0])
            frame = self._frames.of(min(places[0].at, phrase.start), others[-1].at, (), None, fixed=True)
            charts = Frame(frame.charts - {TRANSIT} or frozenset({NATAL}))
            self.ties.append(
                Tie((actor,), IN, (Place(kind, options),), max(term.at for term in places), charts, denied)
            )

    def _counted_from(self, at: int) -> tuple[Actor, ...]:
        start, end = self._outline.clause(at)
        near = [term for term in self._origins if start <= term.at < end + 24 * self._text.startswith(", count", end)]
        opening = [
            term
            for term in self._origins
            if term.at < start and not self._outline.find("H", *self._outline.clause(term.at))
        ]
        owners = self._sentence.owners
        if len(self._outline.find("H", start, end)) > 1 and self._text.isascii():
            near = [term for term in near if term.at > at and not self._outline.find("H", at + 1, term.at)]
        for term in (sorted(near, key=lambda term: abs(term.at - at)) or opening[::-1])[:1]:
            whose = owners.named_at(term.at) or owners.latest
            return (
                Actor(term.value, owners=whose)
                if term.kind == "B"
                else Actor(houses=term.value[0], owners=whose, is_house=True),
            )
        earlier = [Actor(term.value) for term in self._origins if term.kind == "B"] or [self._sentence.context.origin]
        return (Actor((LAGNA,), owners=owners.latest), *filter(None, earlier)) if any(earlier) else ()

    def _tie_places(
        self,
        subject: Subject,
        phrase: Phrase,
        relation: str,
        *,
        denied: bool = False,
        fixed: bool = False,
        lead: str = "",
        frame: Frame | None = None,
    ) -> str:
        if not relation:
            return relation
        if relation == IN and subject.at >= 0 and not subject.is_tied and _ITS_GAZE.match(self._text, subject.end):
            relation = ASPECTS
        for kind in dict.fromkeys(term.kind for term in phrase.places):
            terms = [term for term in phrase.places if term.kind == kind]
            at = terms[0].at
            whose = self._sentence.owners.named_at(phrase.start) if self._sentence.people.others else None
            counted = self._counted_from(at) if kind == "H" else ()
            places = [
                Place(kind, options, counted, whose)
                for options in dict.fromkeys(each for term in terms for each in term.value)
            ]
            in_turn = len(places) == len(subject.groups) > 1 and (
                relation == IN or re.search("分别|respectively", self._outline.around(at))
            )
            for index, place in enumerate(places):
                one = replace(subject, groups=[subject.groups[index]]) if in_turn else subject
                self._add(one, relation, (place,), at, denied=denied, fixed=fixed, frame=frame)
                subject.charts = one.charts
        subject.is_tied, self._last_relation = True, relation
        return relation

    def _add(
        self,
        subject: Subject,
        relation: str,
        targets: tuple[Any, ...],
        at: int,
        *,
        denied: bool = False,
        fixed: bool = False,
        target_moves: bool = False,
        frame: Frame | None = None,
    ) -> None:
        bodies = tuple(body for group in subject.groups for actor in group for body in actor.bodies)
        frame = frame or self._frames.of(subject.at, at, bodies, subject.charts, fixed=fixed)
        if relation == RULES:
            frame = Frame(frame.charts - {TRANSIT} or frozenset({NATAL}))
        else:
            subject.charts = frame.charts
        self._last_frame, subject.is_tied = frame, True
        self.ties += [Tie(group, relation, targets, at, frame, denied, target_moves) for group in subject.groups]

    # Conditions and degrees

    def _state(self, term: Term) -> None:
        lead = re.split("[BLRHSNG]", self._outline.lead_up(term.at))[-1]
        tail = self._outline.rest(term.at)
        if term.value == "empty" or (
            term.kind == "X" and self.topic_is_latest and self.topic and self.topic.value == ((1,),)
        ):
            houses = self._outline.find("H", *self._outline.clause(term.at)) or [self.topic]
            if houses[0] and houses[0].kind == "H" and (term.kind == "G" or "S" in self._outline.around(term.at)):
                actor = Actor(houses=houses[0].value[0], owners=self._sentence.owners.latest, is_house=True)
                frame = self._frames.of(-1, term.at, (), None, fixed=True)
                self.ties.append(
                    Tie((actor,), IS if term.kind == "G" else AT_DEGREE, (term.value,), term.at, frame, denies(lead))
                )
            return
        own = self._in_clause(self._subject, term.at)
        if re.match(r"的?(?:行星|星体|意思|含义|说法)| planets?| means", tail) or (
            not own and not lead.strip() and re.match("[并不也是指意代往通常]| is| does", tail)
        ):
            return
        subject = (
            self._object
            if self._object and self._object.end > term.at - 2
            else self._subject
            if own
            else self._carried(lead or "正", term.at)
        )
        if not subject or (subject.is_loose and not subject.groups[0] and not own):
            return
        if term.kind == "X":
            apart = re.search(
                r"[距差隔离]|以内|之内|within|apart|orb|away| from| of (?:the |your )?B|转[弯变]|turn", lead + tail[:12]
            )
            if not apart and float(term.value) <= 30:
                self._add(
                    subject, AT_DEGREE, (term.value,), term.at, frame=self._last_frame if subject.is_tied else None
                )
        elif not (term.value == "own" and cues.to_place(lead, "", "H") in (ASPECTS, RULES, LINKED, NOTHING)):
            listed_denial = self._text[term.at - 2 : term.at] in ("G或", "G和", "G、") or lead in (" or ", " nor ")
            denied = denies(
                self._outline.lead_up(term.at).replace("G", "") if listed_denial else lead + "G" * (not lead.isascii())
            )
            same_time = (
                subject.is_tied
                and subject.charts == self._last_frame.charts
                and not re.search("[CD]", self._outline.around(term.at))
                and not NOW.search(lead)
            )
            self._add(
                subject,
                IS,
                (term.value,),
                term.at,
                denied=denied,
                frame=self._last_frame if same_time and not self._last_frame.timings else None,
            )
