from django import template

from consult.timeline import render_timeline

register = template.Library()
register.simple_tag(render_timeline, name="timeline")
