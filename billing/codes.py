"""Single-use redeem codes."""

import hashlib
import secrets
import unicodedata
from textwrap import wrap

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from billing import ledger
from billing.models import CodeBatch, Entry, RedeemCode
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which has no look-alikes
LOOK_ALIKES = str.maketrans("OIL", "011")
# Staff see the last four. The other sixteen hold 80 bits, too many to search for even behind a fast hash.
LENGTH = 20

MAX_FAILURES = 10
THROTTLE_MINUTES = 15


def canonical(typed: str) -> str:
    """Without the case, width, spaces and dashes that it was typed with."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(LOOK_ALIKES)
    return "".join(character for character in plain if character.isascii() and character.isalnum())


def digest(typed: str) -> str:
    return hashlib.sha256(canonical(typed).encode()).hexdigest()


def issue(batch: CodeBatch, count: int, seed: str = "") -> list[str]:
    """The new codes in the clear. Nothing keeps them, or their seed."""
    codes = grown_from(seed or secrets.token_hex(), count)
    RedeemCode.objects.bulk_create(RedeemCode(batch=batch, digest=digest(code), ending=code[-4:]) for code in codes)
    return codes


def grown_from(seed: str, count: int) -> list[str]:
    """The same seed gives the same codes, to a server that has the secret key."""
    draws = (salted_hmac("billing.codes", f"{seed}:{number}", algorithm="sha256").digest() for number in range(count))
    return ["-".join(wrap("".join(ALPHABET[byte % len(ALPHABET)] for byte in draw[:LENGTH]), 4)) for draw in draws]


def revoke(codes: QuerySet[RedeemCode]) -> int:
    """How many were revoked. Used codes are left as they are."""
    return codes.filter(entry__isnull=True, revoked_at__isnull=True).update(revoked_at=timezone.now())


def redeem(user: User, typed: str) -> int:
    """The credits added."""
    # Attempts are counted before they are judged, so that parallel guesses all count. The key names the period and
    # outlasts it, as a counter that expired between these two calls would be lost.
    period = THROTTLE_MINUTES * 60
    attempts = f"redeem-attempts:{user.pk}:{timezone.now().timestamp() // period}"
    cache.add(attempts, 0, 2 * period)
    if cache.incr(attempts) > MAX_FAILURES:
        message = _("Too many attempts. Please try again in %(minutes)d minutes.")
        raise Problem("throttled", message % {"minutes": THROTTLE_MINUTES})
    with transaction.atomic():
        entry = ledger.top_up(user, _lock_usable(user, typed))
    cache.decr(attempts)
    return entry.amount


def _lock_usable(user: User, typed: str) -> RedeemCode:
    if (length := len(canonical(typed))) != LENGTH:
        message = _("A code has %(expected)d letters and digits, and this one has %(length)d.")
        raise Problem("code_malformed", message % {"expected": LENGTH, "length": length})
    code = RedeemCode.objects.select_for_update().filter(digest=digest(typed)).first()
    if code is None:
        raise Problem("code_unknown", _("We don't recognise this code. Please check it for typos."))
    if payment := Entry.objects.filter(code=code).first():
        if payment.wallet.user_id == user.pk:
            raise Problem("code_used", _("You have already redeemed this code, and its credits were added."))
        raise Problem("code_used", _("This code has already been used."))
    if code.revoked_at:
        raise Problem("code_revoked", _("This code has been withdrawn."))
    if code.batch.expires_at and code.batch.expires_at <= timezone.now():
        raise Problem("code_expired", _("This code has expired."))
    return code
