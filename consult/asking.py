"""Deciding what a message asks, what answers it and whether that is paid for, before any credit is reserved."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date

from django.conf import settings
from django.utils import timezone, translation

from billing import ledger, pricing
from billing.models import Feature
from consult import exchanges
from consult.answers.answering import answer as answer_question
from consult.answers.situation import Answer, Person, Situation
from consult.facts.natal import natal_of
from consult.guide.language import language_of
from consult.guide.starters import MATCH
from consult.hints import READING_FORMS, Hints
from consult.markdown import escape_markdown
from consult.menus import Menu
from consult.models import Conversation, Message, Turn
from consult.questions.question import LOOKUPS, Form, Question
from consult.questions.reading import read_question
from consult.turns import allowance
from consult.turns.opening import Submission
from jyotisha.accounts.models import Profile
from jyotisha.judgement.matters import Matter
from jyotisha.language.births import load_zone


def today_for(profile: Profile) -> date:
    city = profile.life.city
    return timezone.localdate(timezone=load_zone(city.zone)) if city else timezone.localdate()


def person_of(profile: Profile, questions: Sequence[Question] = ()) -> Person:
    """Their life is what was saved, and what the user has told in these questions."""
    life = profile.life
    for question in questions if profile.is_self else ():
        life |= question.told
    return Person(natal_of(profile.current), life, escape_markdown(profile.name))


@dataclass(frozen=True)
class Decision:
    question: Question
    answer: Answer
    language: str
    partner: Profile | None
    is_paid: bool


class Asking:
    """One message to a consultation. `decide` is slow, and runs before the transaction in which `admit` does."""

    def __init__(
        self, conversation: Conversation, sent: Submission, price: int | None, retried: Message | None = None
    ) -> None:
        """`price` is the one that the user was shown."""
        self._conversation = conversation
        self._profile = conversation.profile
        self._key, self._text, self._hints = sent.key, sent.text, Hints(**sent.request)
        self._price = price
        self._retried = retried

    def decide(self) -> None:
        pricing.require_enabled(Feature.CONSULTATION)
        self._today = today_for(self._profile)
        self._replies = exchanges.replies_before(self._conversation, self._retried and self._retried.turn.question)
        self._others = list(self._conversation.owner.profiles.exclude(pk=self._profile.pk).select_related("current"))
        earlier = [exchanges.exchange_of(reply) for reply in self._replies]
        questions = [exchange.question for exchange in earlier]
        natal = natal_of(self._profile.current)

        known, language = self._known_meaning()
        question = known or self._read(questions)
        partner = self._partner(question)
        situation = Situation(
            person_of(self._profile, [*questions, question]),
            self._today,
            earlier=tuple(
                exchange
                for reply, exchange in zip(self._replies, earlier, strict=True)
                if not reply.revision or natal_of(reply.revision) == natal
            ),
            is_self=self._profile.is_self,
            partner=person_of(partner) if partner else None,
            has_others=bool(self._others),
            price=pricing.price_of(Feature.CONSULTATION),
        )
        with translation.override(language):
            answer = answer_question(question, situation)
        is_paid = answer.is_reading and not (known and known.form not in READING_FORMS)
        if is_paid and not self._retried:
            is_paid = not self._was_answered_elsewhere(question, answer)
        self._decision = Decision(question, answer, language, partner, is_paid)

    def admit(self, turn: Turn, *, free: bool = False) -> None:
        """`free` is for a retry whose button showed no price."""
        assert turn.reply
        if self._is_outdated():
            self._profile.refresh_from_db()
            self.decide()
        decision = self._decision
        question, answer = decision.question, decision.answer
        is_paid = decision.is_paid and not free
        if question.form is None and turn.author == Message.Author.MODEL and not free:
            # A model may understand what our rules did not. If it gives no reading, the credit comes back.
            is_paid = allowance.has_room(turn.owner) and self._can_pay()
            if is_paid:
                answer = replace(answer, is_reading=True, follow_ups=())
            else:
                allowance.use_guide(turn)
        if is_paid and turn.author == Message.Author.MODEL and allowance.has_stopped_too_often(turn.owner):
            allowance.use_guide(turn)
        if is_paid:
            turn.reservation = ledger.reserve(
                turn.owner, Feature.CONSULTATION, self._confirm_price(), f"turn:{turn.pk}"
            )
        else:
            allowance.spend_or_use_guide(turn)
        turn.free, turn.language, turn.intent = not is_paid, decision.language, question.form or ""
        turn.request = asdict(replace(self._hints, partner=decision.partner.pk if decision.partner else None))
        turn.save(update_fields=["reservation", "free", "language", "intent", "request"])

        reply = turn.reply
        reply.asked, reply.answer = exchanges.question_as_json(question), exchanges.answer_as_json(answer)
        reply.topic = MATCH if question.form == Form.MATCH else next(iter(question.matters), Matter.GENERAL)
        if answer.judgement or answer.is_reading or question.form in LOOKUPS:
            reply.revision = self._profile.current
        reply.save(update_fields=["asked", "answer", "topic", "revision"])

    def _known_meaning(self) -> tuple[Question | None, str]:
        """That of a button, a retry or a recheck, which need no reading of the text. With it, the reply's language."""
        page = translation.get_language() or settings.LANGUAGE_CODE
        if self._retried:
            stored = exchanges.question_of(self._retried)
            if stored and stored.form:
                return stored, self._retried.turn.language
        for reply in reversed(self._replies if self._hints.compare_with else []):
            if reply.is_reading and reply.turn.question and reply.turn.question.text == self._text:
                return exchanges.question_of(reply), reply.turn.language
        if hinted := self._hints.question(self._today):
            return hinted, page
        # A follow-up is sent under the id of its reply, which in a stale tab is not the last.
        for reply in [*(each for each in self._replies if str(each.pk) == self._key), *self._replies[-1:]]:
            for button in (exchanges.answer_of(reply) or Answer("")).follow_ups:
                if button.text == self._text:
                    return button.question, reply.turn.language
        return None, language_of(self._text, self._replies[-1].turn.language if self._replies else page)

    def _read(self, earlier: list[Question]) -> Question:
        question = read_question(self._text, earlier, natal_of(self._profile.current).born, self._today)
        was_asked_whom = any(reply.menu == Menu.PARTNERS for reply in self._replies[-1:])
        if was_asked_whom and question.form not in READING_FORMS and _named_in(self._text, self._others):
            return Question(Form.MATCH, (Matter.RELATIONSHIP,))
        return question

    def _partner(self, question: Question) -> Profile | None:
        wanted = self._hints.partner
        if not wanted and question.form == Form.MATCH and (named := _named_in(self._text, self._others)):
            return named
        if not (wanted or self._hints.topic or question.birth):
            # Talk of a match goes on being about the same two people.
            readings = [reply for reply in self._replies if reply.is_reading]
            wanted = readings[-1].turn.request.get("partner") if readings else None
        is_about_a_match = question.form in (Form.MATCH, Form.WHY, Form.SIMPLER, Form.DOUBT)
        return next((other for other in self._others if other.pk == wanted and is_about_a_match), None)

    def _was_answered_elsewhere(self, question: Question, answer: Answer) -> bool:
        """Whether another conversation about these birth details already has this very judgement."""
        messages = Message.objects.filter(conversation__profile=self._profile, revision=self._profile.current)
        stored = exchanges.delivered(messages).filter(asked=exchanges.question_as_json(question)).order_by("-pk")
        answers = map(exchanges.answer_of, stored.only("answer")[:5])
        return any(each and each.is_reading and each.judgement == answer.judgement for each in answers)

    def _is_outdated(self) -> bool:
        """Whether a reply ended, or the birth details changed, while this was being decided."""
        if not Profile.objects.filter(pk=self._profile.pk, current=self._profile.current_id).exists():
            return True
        newer = self._conversation.messages.filter(pk__gt=self._replies[-1].pk if self._replies else 0)
        return not self._retried and exchanges.delivered(newer).filter(turn__isnull=False, superseded=False).exists()

    def _can_pay(self) -> bool:
        return ledger.balance(self._conversation.owner) >= pricing.price_of(Feature.CONSULTATION)

    def _confirm_price(self) -> int:
        feature = Feature.CONSULTATION
        return pricing.price_of(feature) if self._price is None else pricing.confirm_price(feature, self._price)


def _named_in(text: str, profiles: Sequence[Profile]) -> Profile | None:
    """The one profile whose name the text holds. "Li" is not in "life", and 小美 yields to 王小美."""

    def plain(words: str) -> str:
        return unicodedata.normalize("NFKC", words).casefold()

    found = [each for each in profiles if re.search(f"(?<![a-z]){re.escape(plain(each.name))}(?![a-z])", plain(text))]
    whole = [each for each in found if sum(plain(each.name) in plain(other.name) for other in found) == 1]
    return whole[0] if len(whole) == 1 else None
