"""The reading of one side of life, or of the chart as a whole."""

from datetime import date

from consult.facts import wording
from consult.facts.topics import Topic
from consult.guide.readings import nature, timing
from consult.guide.readings.phrases import frame, paragraph, paragraphs
from consult.guide.readings.reading import Section
from consult.guide.readings.view import View


def _verdict(view: View, year: tuple[date, date] | None) -> str:
    natal = view.natal
    if view.topic == Topic.GENERAL:
        return frame("lead", "general", theme=view.theme_of(view.lord)) if view.lord in view.planets else ""
    if natal.age(year[1] if year else view.today) < timing.FIRST_AGE.get(view.topic, 0) - 3:
        return frame("lead", "young")
    if view.angle or not natal.has_dashas:
        return ""
    if year:
        active = any(timing.is_active(view, each) for each in timing.notable(natal.dashas(2, *year), *year))
        return frame("lead", "year_active" if active else "year_quiet", year=year[1].year, area=view.area)
    if timing.is_active(view, natal.dashas(2, view.today, view.today)[0]):
        return frame("lead", "active", area=view.area)
    if coming := timing.next_active(view):
        return frame("lead", "building", area=view.area, month=wording.month(coming.start))
    return frame("lead", "steady", area=view.area)


def sections(view: View, year: tuple[date, date] | None) -> list[Section]:
    advice = paragraphs(view.about("advice", view.lord), view.text("words", "closing"))
    return [
        Section("lead", "", paragraph(_verdict(view, year), view.viewpoint()), view.anchor_moves or view.dates_move),
        nature.groundwork(view),
        nature.deeper(view),
        timing.in_year(view, *year) if year else timing.now_and_next(view),
        timing.past(view),
        Section("advice", frame("heading", "advice"), advice, view.anchor_moves),
    ]
