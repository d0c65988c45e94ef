"""What is said to someone whose life may be in danger."""

from django.urls import reverse

from consult.answers.voice import Voice, is_chinese, paragraph, paragraphs, word
from consult.guide.helplines import REGIONS, country_of
from consult.questions.question import Aim
from jyotisha.judgement.life import Life


def care(aim: Aim | None, life: Life, birth_zone: str, voice: Voice) -> str:
    """The words around them vary, and the numbers are given every time."""
    key = "talk.violence" if aim == Aim.VIOLENCE else "talk.self_harm"
    return paragraphs([voice.say(f"{key}.opening")], [crisis_lines(aim, life, birth_zone)], [voice.say(f"{key}.step")])


def crisis_lines(aim: Aim | None, life: Life, birth_zone: str) -> str:
    key = "talk.violence" if aim == Aim.VIOLENCE else "talk.self_harm"
    country = country_of(life.city.zone if life.city else "", birth_zone) or ("CN" if is_chinese() else "")
    link = reverse("help")
    if not (region := REGIONS.get(country)):
        return word(f"{key}.anywhere", link=link)
    lines = [word(f"{key}.lines", name=region.name, **vars(region))]
    if aim == Aim.VIOLENCE and region.abuse:
        lines.append(word("talk.violence.abuse", abuse=region.abuse))
    return paragraph([*lines, word("talk.elsewhere", link=link)])
