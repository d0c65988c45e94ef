"""Where signing up and signing in differ from allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would go on to say that the mail was sent, so a failure ends the request with a notice."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("mail_failed", extra={"error": type(error).__name__})
            ratelimit.clear(self.request, action="confirm_email", key=email.lower())
            raise ImmediateHttpResponse(redirect(self._where_to_try_again())) from error

    def _where_to_try_again(self) -> str:
        if self.request.path == reverse("account_signup"):
            notice = _("We could not send the confirmation email. Sign in a little later, and we will send it again.")
            address = reverse("account_login")
        else:
            notice, address = _("We could not send the email. Please try again a little later."), self.request.path
        messages.error(self.request, notice)
        return address
