from django import template

from consult.exchanges import answer_of, question_of
from consult.retrying import retry_of

register = template.Library()
register.filter("question", question_of)
register.filter("answer", answer_of)
register.filter("retry", retry_of)
