"""Every change of a balance: lock the wallet, check, write, all in one transaction."""

from collections.abc import Iterator
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Case, F, IntegerField, Q, QuerySet, Sum, When, Window
from django.db.models.functions import Coalesce
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from billing.models import (
    Closure,
    Entry,
    Feature,
    Order,
    Outcome,
    Policy,
    RedeemCode,
    RefundReason,
    Reservation,
    Wallet,
    WelcomedAddress,
)
from jyotisha.accounts.models import User
from jyotisha.problems import Problem


def balance(user: User) -> int:
    return sum(Wallet.objects.filter(user=user).values_list("balance", flat=True))


def reserve(user: User, feature: Feature, amount: int, reference: str) -> Reservation:
    """Take the credits now, in the transaction that stores the work named by `reference`, such as "turn:12"."""
    if not (wallet := _debit_as_read(user, amount)):
        wallet = lock_wallet(user)
        require_enough(wallet.balance, amount)
        _move(wallet, -amount)
    reservation = Reservation.objects.create(wallet=wallet, feature=feature, amount=amount, reference=reference)
    _record(wallet, Entry.Kind.CHARGE, -amount, reservation=reservation)
    return reservation


def _debit_as_read(user: User, amount: int) -> Wallet | None:
    """A wallet that came with its user is locked, checked and written by one update, unless it has moved since."""
    wallet = user._state.fields_cache.pop("wallet", None)
    if not (isinstance(wallet, Wallet) and wallet.balance >= amount):
        return None
    as_read = _locked_wallets().filter(pk=wallet.pk, balance=wallet.balance)
    wallet.balance -= amount
    return wallet if as_read.update(balance=wallet.balance) else None


def require_enough(held: int, amount: int) -> None:
    if held < amount:
        message = _("You don't have enough credits: this costs %(amount)d and your balance is %(balance)d.")
        raise Problem("insufficient_credits", message % {"amount": amount, "balance": held})


def settle(reservation: Reservation) -> bool:
    """Make the charge final. False if it had already been settled or refunded."""
    return _close(reservation, Outcome.SETTLED)


def settle_open(reservation_id: int) -> None:
    """For a caller whose own lock proves that it is still open, and who so needs no savepoint."""
    Closure.objects.create(reservation_id=reservation_id, outcome=Outcome.SETTLED)


@transaction.atomic
def refund(reservation: Reservation, reason: str) -> bool:
    """Give the credits back, for a `RefundReason`. False if it had already been settled or refunded."""
    wallet = _locked_wallets().get(pk=reservation.wallet_id)
    closed = _close(reservation, Outcome.REFUNDED, RefundReason(reason))
    if closed:
        _post(wallet, Entry.Kind.REFUND, reservation.amount, reservation=reservation)
    return closed


def outcome_of(reservation: Reservation) -> Outcome | None:
    """None while the reservation is open."""
    closure = Closure.objects.filter(pk=reservation.pk).first()
    return Outcome(closure.outcome) if closure else None


def open_reservations() -> QuerySet[Reservation]:
    return Reservation.objects.filter(closure__isnull=True)


def count_refunds(user: User, reason: str, since: datetime) -> int:
    """For allowances. The ledger remembers these after the conversations that earned them are deleted."""
    return Closure.objects.filter(reservation__wallet__user=user, reason=reason, created_at__gte=since).count()


@transaction.atomic
def grant_welcome(user: User, email: str = "") -> None:
    """Once for an account and once for an address, so each address that an account moves to is spent too."""
    wallet = lock_wallet(user)
    digest = salted_hmac("billing.welcome", (email or user.email).lower(), algorithm="sha256").hexdigest()
    _address, is_new = WelcomedAddress.objects.get_or_create(pk=digest)
    if is_new and not wallet.entries.filter(kind=Entry.Kind.WELCOME).exists():
        _post(wallet, Entry.Kind.WELCOME, Policy.objects.get().welcome_grant)


def top_up(user: User, code: RedeemCode) -> Entry:
    """Call inside the transaction that checked the code."""
    return _post(lock_wallet(user), Entry.Kind.TOP_UP, code.batch.amount, code=code)


def post_for_order(wallet: Wallet, order: Order, kind: Entry.Kind, amount: int) -> None:
    """Call with what `lock_wallet_of` gave."""
    _post(wallet, kind, amount, order=order)


@transaction.atomic
def adjust(user: User, amount: int, reason: str, staff: User | None = None) -> Entry:
    wallet = lock_wallet(user)
    check_adjustment(wallet, amount)
    return _post(wallet, Entry.Kind.ADJUSTMENT, amount, note=reason, staff=staff)


def check_adjustment(wallet: Wallet, amount: int) -> None:
    if wallet.balance + amount < 0:
        message = _("The balance is %(balance)d and cannot go below zero.")
        raise Problem("insufficient_credits", message % {"balance": wallet.balance})


def lock_wallet(user: User) -> Wallet:
    """Nobody else moves this user's credits until the caller's transaction ends."""
    return _locked_wallets().get_or_create(user=user)[0]


def lock_wallet_of(order: Order) -> Wallet:
    """Its account may have been deleted."""
    return _locked_wallets().get(pk=order.wallet_id)


def audit_balances() -> list[str]:
    """Every discrepancy in the ledger. Each check is one query, so it is safe while people spend."""
    return [*_wrong_wallets(), *_wrong_running_balances(), *_wrong_reservations()]


def _locked_wallets() -> QuerySet[Wallet]:
    # SQLite has no row locks, so Django would not notice there. Its transactions lock the whole database instead.
    if not transaction.get_connection().in_atomic_block:
        raise transaction.TransactionManagementError("Credits move only inside a transaction.")
    return Wallet.objects.select_for_update(no_key=True)


def _post(wallet: Wallet, kind: Entry.Kind, amount: int, **details: object) -> Entry:
    _move(wallet, amount)
    return _record(wallet, kind, amount, **details)


def _move(wallet: Wallet, amount: int) -> None:
    wallet.balance += amount
    wallet.save(update_fields=["balance"])


def _record(wallet: Wallet, kind: Entry.Kind, amount: int, **details: object) -> Entry:
    return Entry.objects.create(wallet=wallet, kind=kind, amount=amount, balance_after=wallet.balance, **details)


def _close(reservation: Reservation, outcome: Outcome, reason: str = "") -> bool:
    try:
        with transaction.atomic():
            Closure.objects.create(reservation_id=reservation.pk, outcome=outcome, reason=reason)
    except IntegrityError:
        return False
    return True


def _wrong_wallets() -> Iterator[str]:
    for wallet in Wallet.objects.annotate(total=Coalesce(Sum("entries__amount"), 0)).exclude(balance=F("total")):
        yield f"Wallet {wallet.pk} holds {wallet.balance}, but its entries add up to {wallet.total}."


def _wrong_running_balances() -> Iterator[str]:
    running = Window(Sum("amount"), partition_by="wallet", order_by="pk")
    for entry in Entry.objects.annotate(total=running).exclude(balance_after=F("total")):
        yield f"Entry {entry.pk} states a balance of {entry.balance_after}, but the sum so far is {entry.total}."


def _wrong_reservations() -> Iterator[str]:
    reservations = Reservation.objects.annotate(
        paid=-Coalesce(Sum("entries__amount", filter=Q(entries__wallet=F("wallet"))), 0),
        owed=Case(When(closure__outcome=Outcome.REFUNDED, then=0), default="amount", output_field=IntegerField()),
    )
    for charge in reservations.exclude(paid=F("owed")):
        yield f"Reservation {charge.pk} ({charge.reference}) should have cost {charge.owed}, but cost {charge.paid}."
