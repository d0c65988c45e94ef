from django import template

from jyotisha.accounts.charts.vocabulary import conventions_name

register = template.Library()
register.filter("named", conventions_name)
