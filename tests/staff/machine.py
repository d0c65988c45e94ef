"""Users who act at random through the real views, each keeping their own count of what they should hold."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from billing import ledger
from billing.models import Feature, Price, Wallet
from consult.models import Message, Turn
from consult.turns import closing
from jyotisha.ops.loopback_model import Call, Say
from rectification.models import Case, Offer
from tests.support.chat import Chat, eventually, text_of
from tests.support.credits import make_code
from tests.support.people import PASSWORD, make_profile, make_user, signed_in

OPENING = ("Work is a steady theme. ", "Give it time. ")
HOPES = ("change jobs", "get promoted", "get married", "buy a house", "move abroad", "earn more money")
REPLIES = ["whole", "whole", "free", "refused", "broken off", "held silent", "held after text", "held after text"]


@dataclass(eq=False)
class Held:
    """A reply that the model has paused."""

    chat: Chat
    turn: Turn
    gate: threading.Event
    price: int
    has_text: bool


@dataclass(eq=False)
class Person:
    balance: int = 0
    had_a_case_refunded: bool = False
    case: Case | None = None
    chats: list[Chat] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)

    def __post_init__(self):
        self.user = make_user()
        self.client = signed_in(self.user)
        self.profile = make_profile(self.user, minutes=15)

    def post(self, address, **fields):
        return self.client.post(address, {"key": uuid4().hex, **fields}, headers={"HX-Request": "true"})

    def idle_chats(self):
        return [chat for chat in self.chats if all(held.chat is not chat for held in self.held)]


def wait_for_end(turn):
    eventually(lambda: not Turn.objects.filter(pk=turn.pk, status__in=Turn.ACTIVE).exists())


class Machine:
    """Each move returns a name for what happened, or None where it did not apply."""

    def __init__(self, random, model, staff):
        self.random, self.model, self.staff = random, model, staff
        self.prices = dict(Price.objects.values_list("feature", "amount"))
        self.people = [Person(), Person()]
        self.used_codes, self.gates = [], []
        self.happened = Counter()
        # A question that was already answered would be free.
        self.questions = (f"When in {year} will I {hope}?" for year in range(2030, 2050) for hope in HOPES)

    def step(self):
        moves = {
            self.send: 8,
            self.retry: 3,
            self.release: 1,
            self.stop: 3,
            self.interrupt: 2,
            self.delete_conversation: 1,
            self.delete_profile: 1,
            self.advance_case: 3,
            self.redeem: 2,
            self.adjust: 1,
            self.change_price: 1,
            self.delete_account: 0.4,
        }
        (move,) = self.random.choices(list(moves), list(moves.values()))
        outcome = move(self.random.choice(self.people))
        self.happened[outcome] += 1
        return f"{move.__name__}: {outcome}"

    def open_gates(self):
        for gate in self.gates:
            gate.set()

    def send(self, person):
        chat = self.random.choice([*person.idle_chats(), None])
        if chat is None:
            relative = self.random.random() < 0.4
            chat = Chat(person.client, make_profile(person.user, is_self=False) if relative else person.profile)
        question = next(self.questions)
        outcome = self._pay_for_reply(person, chat, lambda **form: chat.send(question, wait=False, **form))
        if chat.conversation and chat not in person.chats:
            person.chats.append(chat)
        return outcome

    def retry(self, person):
        if not (chat := self._any(person.idle_chats())) or not hasattr(chat.last, "turn") or chat.last.aside:
            return None
        address = f"/messages/{chat.last.pk}/retry/"
        outcome = self._pay_for_reply(person, chat, lambda **form: person.post(address, **form))
        return "retried" if outcome in REPLIES else outcome

    def _pay_for_reply(self, person, chat, post):
        price, kind, gate = self.prices[Feature.CONSULTATION], self.random.choice(REPLIES), threading.Event()
        shown = price + (self.random.random() < 0.1)
        self._script(kind, gate)
        asked, form = len(self.model.requests), {"key": uuid4().hex, "turn_price": shown}
        response = post(**form)
        if shown != price or price > person.balance:
            assert response.status_code == 409
            return "price not confirmed" if shown != price else "too few credits"
        assert response.status_code < 300, text_of(response)
        if self.random.random() < 0.3:
            assert post(**form).status_code < 300  # a double click
        person.balance -= price
        turn = chat.conversation.turns.latest("pk")
        if kind.startswith("held"):
            has_text = kind == "held after text"
            eventually(lambda: len(self.model.requests) > asked and (chat.last.text or not has_text))
            person.held.append(Held(chat, turn, gate, price, has_text))
            return kind
        wait_for_end(turn)
        if kind in ("refused", "broken off", "free"):
            person.balance += price
        return kind

    def _script(self, kind, gate):
        self.gates.append(gate)
        replies = {
            "refused": [Say(status=400)],
            "broken off": [Say(*OPENING, ending="error")],
            "free": [Say(Call("reply_without_reading", {})), Say("Which part of life do you mean?")],
            "held silent": [Say(gate, *OPENING)],
            "held after text": [Say(*OPENING, gate, "Then it improves.")],
        }.get(kind, [Say(*OPENING)])
        self.model.otherwise = lambda request: replies.pop(0) if len(replies) > 1 else replies[0]

    def _take_held(self, person):
        if held := self._any(person.held):
            person.held.remove(held)
        return held

    def release(self, person):
        if held := self._take_held(person):
            held.gate.set()
            wait_for_end(held.turn)
            return "released"
        return None

    def stop(self, person):
        if held := self._take_held(person):
            for _click in range(2):
                assert person.post(f"{held.chat.url}stop/").status_code == 204
            return self._stopped(person, held)
        return None

    def _stopped(self, person, held):
        held.gate.set()
        person.balance += 0 if held.has_text else held.price
        return "stopped after text" if held.has_text else "stopped before text"

    def interrupt(self, person):
        if held := self._take_held(person):
            self._lose(person, held)
            return "interrupted"
        return None

    def _lose(self, person, held):
        """The process is taken for dead, and then wakes up after all."""

        def swept():
            Turn.objects.filter(pk=held.turn.pk).update(lease_expires_at=timezone.now() - timedelta(seconds=1))
            closing.close_interrupted()
            return ledger.outcome_of(held.turn.reservation)

        eventually(swept)
        held.gate.set()
        person.balance += held.price

    def delete_conversation(self, person):
        if chat := self._any(person.chats):
            holds_case = person.case and person.case.conversation_id == chat.conversation.pk
            if holds_case:
                person.case.refresh_from_db()
            assert person.post(f"{chat.url}delete/").status_code == 302
            if holds_case:
                self._case_ended(person)
            if held := self._forget(person, chat):
                self._stopped(person, held)
            return "conversation deleted"
        return None

    def delete_profile(self, person):
        if chat := self._any([chat for chat in person.chats if not chat.profile.is_self]):
            assert person.post(f"/profiles/{chat.profile.pk}/delete/").status_code == 302
            if held := self._forget(person, chat):
                self._lose(person, held)
            return "profile deleted"
        return None

    def _forget(self, person, chat):
        person.chats.remove(chat)
        held = next((held for held in person.held if held.chat is chat), None)
        person.held = [other for other in person.held if other is not held]
        return held

    def advance_case(self, person):
        if not person.case:
            return self._open_case(person)
        person.case.refresh_from_db()
        if any(held.chat.conversation.pk == person.case.conversation_id for held in person.held):
            return None
        if self.random.random() < (0.6 if person.case.reservation else 0.15):
            assert person.post(f"/cases/{person.case.conversation_id}/end/").status_code < 300
            return self._case_ended(person)
        outcome = self._tell_event(person)
        self._pause(person)
        return outcome

    def _pause(self, person):
        """So that what is sent next in its conversation is a consultation's."""
        assert person.post(f"/cases/{person.case.conversation_id}/back/").status_code == 204

    def _open_case(self, person):
        own = [chat.last for chat in person.idle_chats() if chat.profile.is_self and not chat.last.aside]
        if not (
            answer := self._any([last for last in own if last.status == Message.Status.COMPLETE and not last.card])
        ):
            return None
        person.post(f"/messages/{answer.pk}/offer/")
        offer = Offer.objects.get(message=answer)
        for _click in range(2):
            assert person.post(f"/offers/{offer.pk}/open/", price=self.prices[Feature.RECTIFICATION]).status_code < 300
        person.case = Case.objects.get(offer=offer)
        assert person.case.price == self.prices[Feature.RECTIFICATION]
        self._pause(person)
        return "case opened"

    def _tell_event(self, person):
        case = person.case
        due = 0 if case.reservation else case.price
        self._script(self.random.choice(["whole", "refused"]), threading.Event())
        event = {"what": "career.changed_job", "when": f"{self.random.randint(2012, 2022)}-03"}
        response = person.post(f"/cases/{case.conversation_id}/events/", **event)
        if due > person.balance:
            assert response.status_code == 409
            return "too few credits"
        assert response.status_code < 300, text_of(response)
        wait_for_end(case.conversation.turns.latest("pk"))
        person.balance -= due
        return "case charged"

    def _case_ended(self, person):
        case, person.case = person.case, None
        if not case.reservation or case.was_adoptable or person.had_a_case_refunded:
            return "case ended"
        person.balance += case.price
        person.had_a_case_refunded = True
        return "case refunded"

    def redeem(self, person):
        if self.used_codes and self.random.random() < 0.3:
            assert person.post("/credits/", code=self.random.choice(self.used_codes)).status_code in (200, 429)
            return "code used again"
        amount = self.random.randint(3, 15)
        self.used_codes.append(make_code(amount))
        assert person.post("/credits/", code=self.used_codes[-1].lower()).status_code == 302
        person.balance += amount
        return "code redeemed"

    def adjust(self, person):
        amount = self.random.choice([-10, -2, 4])
        self.staff.post(
            "/admin/billing/adjustment/add/", {"email": person.user.email, "amount": amount, "note": uuid4()}
        )
        if person.balance + amount >= 0:
            person.balance += amount
            return "adjusted"
        return None

    def change_price(self, person):
        price = Price.objects.get(feature=self.random.choice([Feature.CONSULTATION, Feature.RECTIFICATION]))
        self.prices[price.feature] = self.random.choice([0, 1, 2, 3])
        form = {"amount": self.prices[price.feature], "enabled": "on"}
        assert self.staff.post(f"/admin/billing/price/{price.pk}/change/", form).status_code == 302
        return "price changed"

    def delete_account(self, person):
        if not (wallet := Wallet.objects.filter(user=person.user).first()):
            return None
        if person.case:
            person.case.refresh_from_db()
        assert person.post("/account/", password=PASSWORD).status_code == 302
        for held in person.held:
            self._stopped(person, held)
        if person.case:
            self._case_ended(person)
        wallet.refresh_from_db()
        assert (wallet.user, wallet.balance) == (None, person.balance)
        self.people[self.people.index(person)] = Person()
        return "account deleted"

    def _any(self, options):
        return self.random.choice(options) if options else None
