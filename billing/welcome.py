"""When the welcome grant is given. The ledger makes sure that it is given once."""

from allauth.account.models import EmailAddress
from django.conf import settings

from billing.ledger import grant_welcome
from jyotisha.accounts.models import User


def on_sign_in(user: User, **signal: object) -> None:
    """Signing up signs in. So does an account made on the command line, which never signs up."""
    if not settings.JYOTISHA_PRODUCTION or EmailAddress.objects.filter(user=user, verified=True).exists():
        grant_welcome(user)


def on_email_confirmed(email_address: EmailAddress, **signal: object) -> None:
    grant_welcome(email_address.user, email_address.email)
