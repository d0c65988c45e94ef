from datetime import UTC, date, datetime
from functools import lru_cache, partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language

from billing.models import Policy, Price
from billing.payments.orders import packs_on_sale
from consult.answers.answering import answer
from consult.answers.situation import Answer, Person, Situation
from consult.questions.question import Aim, Form, Question
from consult.views.chat import home
from jyotisha.accounts.access import signed_in_user
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.natal import Natal
from jyotisha.language.births import load_zone
from jyotisha.site.visit.arrival import take_first_question

_INVENTED = Natal.around(datetime(1994, 3, 12, 0, 50, tzinfo=UTC), 0, 30.27, 120.15, load_zone("Asia/Shanghai"))


def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return home(request, partial(take_first_question, signed_in_user(request)))
    today = timezone.localdate()
    context = {
        "today": today,
        "example": _example(today, get_language()),
        "prices": Price.objects.filter(enabled=True),
        "grant": Policy.objects.get().welcome_grant,
        "packs": packs_on_sale(),
    }
    return render(request, "site/landing.html", context)


@lru_cache(maxsize=2)
def _example(today: date, language: str) -> Answer:
    """A real answer, so that the page cannot promise more than the product gives."""
    return answer(Question(Form.WHEN, (Matter.CAREER,), aim=Aim.JOB_CHANGE), Situation(Person(_INVENTED), today))
