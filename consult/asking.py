"""Deciding what a message asks, what answers it and whether that is paid for, before any credit is reserved."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from django.conf import settings
from django.utils import translation

from billing import ledger, pricing
from billing.models import Feature
from consult import exchanges
from consult.answers.answering import answer as answer_question
from consult.answers.situation import Answer, Situation
from consult.consultation import Consultation, Setting
from consult.facts.natal import natal_of
from consult.guide.language import language_of
from consult.guide.starters import MATCH
from consult.hints import READING_FORMS, Hints
from consult.menus import Menu
from consult.models import Conversation, Message, Turn
from consult.people import others_of, person_of, today_for
from consult.questions.question import LOOKUPS, Form, Question
from consult.questions.reading import read_question
from consult.turns import allowance
from consult.turns.opening import Admission, Submission
from consult.turns.standing import Standing
from jyotisha.accounts.models import Profile
from jyotisha.judgement.matters import Matter


@dataclass(frozen=True)
class Decision:
    question: Question
    answer: Answer
    language: str
    partner: Profile | None
    is_paid: bool


class Asking(Admission):
    """One message to a consultation."""

    is_free = False
    """For a retry whose button showed no price."""

    def __init__(
        self, conversation: Conversation, sent: Submission, price: int | None, retried: Message | None = None
    ) -> None:
        """`price` is the one that the user was shown."""
        self._conversation = conversation
        self._profile = conversation.profile
        self._key, self._text, self._hints = sent.key, sent.text, Hints(**sent.request)
        self._price = price
        self._retried = retried
        self._is_first = not conversation.pk

    def prepare(self) -> None:
        self._version = self._conversation.version
        self._price_now = pricing.require_enabled(Feature.CONSULTATION)
        self._today = today_for(self._profile)
        self._past = exchanges.messages_before(self._conversation, self._retried and self._retried.turn.question)
        self._replies = exchanges.replies_among(self._past)
        self._others = others_of(self._profile)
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
            price=self._price_now,
        )
        with translation.override(language):
            answer = answer_question(question, situation)
        is_paid = answer.is_reading and not (known and known.form not in READING_FORMS)
        if is_paid and not self._retried:
            is_paid = not self._was_answered_elsewhere(question, answer)
        self._decision = Decision(question, answer, language, partner, is_paid)

    def shape(self, turn: Turn, standing: Standing) -> None:
        assert turn.reply
        if self._is_outdated():
            self._conversation.profile = self._profile = Profile.objects.get(pk=self._profile.pk)
            vars(self._conversation).pop("extras_exist", None)
            self.prepare()
        decision, by_model = self._decision, turn.author == Message.Author.MODEL
        question, answer = decision.question, decision.answer
        is_paid = decision.is_paid and not self.is_free
        if question.form is None and by_model and not self.is_free:
            # A model may understand what our rules did not. If it gives no reading, the credit comes back.
            by_model = is_paid = allowance.has_room(turn.owner) and ledger.balance(turn.owner) >= self._price_now
            answer = replace(answer, is_reading=True, follow_ups=()) if is_paid else answer
        if not by_model or (is_paid and standing.has_stopped(allowance.UNCHARGED_A_DAY)):
            turn.author = turn.reply.author = Message.Author.GUIDE
        turn.free, turn.language, turn.intent = not is_paid, decision.language, question.form or ""
        turn.request = asdict(replace(self._hints, partner=decision.partner.pk if decision.partner else None))
        turn.status = Turn.Status.RUNNING  # Nobody else could claim it: its handler is handed over in memory.
        self._decision = replace(decision, answer=answer)

        reply = turn.reply
        reply.asked, reply.answer = exchanges.question_as_json(question), exchanges.answer_as_json(answer)
        reply.topic = MATCH if question.form == Form.MATCH else next(iter(question.matters), Matter.GENERAL)
        if answer.judgement or answer.is_reading or question.form in LOOKUPS:
            reply.revision = self._profile.current

    def admit(self, turn: Turn) -> None:
        if turn.free:
            allowance.spend_or_use_guide(turn)
            return
        price = self._price_now if self._price is None else pricing.require_shown(self._price_now, self._price)
        turn.reservation = ledger.reserve(turn.owner, Feature.CONSULTATION, price, f"turn:{turn.pk}")
        turn.save(update_fields=["reservation"])

    def handler(self, turn: Turn) -> Consultation:
        return Consultation(turn, Setting(self._decision.question, self._decision.answer, self._past, self._others))

    def _known_meaning(self) -> tuple[Question | None, str]:
        """That of a button, a retry or a recheck, which need no reading of the text. With it, the reply's language."""
        page = translation.get_language() or settings.LANGUAGE_CODE
        if self._retried:
            stored = exchanges.question_of(self._retried)
            if stored and stored.form:
                return stored, self._retried.turn.language
        texts: dict[int | None, str] = {message.pk: message.text for message in self._past}
        for reply in reversed(self._replies if self._hints.compare_with else []):
            if reply.is_reading and texts.get(reply.turn.question_id) == self._text:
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
        """Whether a reply ended, or the person's details changed, while this was being decided."""
        if self._is_first:
            return not Profile.objects.filter(pk=self._profile.pk, current=self._profile.current_id).exists()
        return self._conversation.version != self._version + 1


def _named_in(text: str, profiles: Sequence[Profile]) -> Profile | None:
    """The one profile whose name the text holds. "Li" is not in "life", and 小美 yields to 王小美."""

    def plain(words: str) -> str:
        return unicodedata.normalize("NFKC", words).casefold()

    found = [each for each in profiles if re.search(f"(?<![a-z]){re.escape(plain(each.name))}(?![a-z])", plain(text))]
    whole = [each for each in found if sum(plain(each.name) in plain(other.name) for other in found) == 1]
    return whole[0] if len(whole) == 1 else None
