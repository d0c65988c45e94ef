from django.urls import reverse
from django.utils.translation import gettext as _

from consult.answers.voice import Voice, is_chinese, paragraph, paragraphs, word
from consult.guide.helplines import REGIONS, country_of
from consult.questions.question import Aim
from jyotisha.judgement.life import Life


def comfort() -> str:
    """For someone who sounds hopeless or unsafe."""
    return _(
        "I'm sorry that things feel this heavy, and I'm glad that you said so. "
        "No chart can say that your life is hopeless, and you need not carry this alone. "
        "Please talk to someone you trust today, or call a crisis line: 12356 in mainland China. "
        "If you are in danger right now, call your local emergency number."
    )


def care(aim: Aim | None, life: Life, birth_zone: str, voice: Voice) -> str:
    """The reply to someone whose life may be in danger. The numbers are given every time."""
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
