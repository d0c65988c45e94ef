from django.utils.dates import MONTHS_3
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rectification.family_clues import CLUES
from rectification.focus import Asks, Focus
from rectification.interview import wording
from rectification.interview.replies import ShortAnswer
from rectification.vocabulary import DOMAINS


def buttons_for(focus: Focus) -> list[tuple[str, str]]:
    """Each button's value and label."""
    if focus.question:
        return [*wording.options(focus.question), (ShortAnswer.DECLINE_TOPIC, _("Not this topic, please"))]
    forgotten = (ShortAnswer.DONT_REMEMBER, _("Don't remember"))
    match focus.asks:
        case Asks.DOMAIN:
            return [
                *((name, str(label)) for name, label in DOMAINS.items()),
                ("other", _("Not mine, or none of these")),
            ]
        case Asks.MONTH:
            return [*((str(number), capfirst(str(name))) for number, name in MONTHS_3.items()), forgotten]
        case Asks.CONFIRMATION:
            return [(ShortAnswer.YES, pgettext("answer", "Yes")), (ShortAnswer.NO, pgettext("answer", "No")), forgotten]
        case Asks.FAMILY if focus.clues:
            clues = [(name, str(CLUES[name].label)) for name in focus.clues]
            return [*clues, (ShortAnswer.SKIP, _("Nobody remembers"))]
        case Asks.FAMILY:
            return [(ShortAnswer.YES, _("Yes, use that window")), (ShortAnswer.NO, _("No, leave it as it is"))]
        case Asks.DATE:
            return [forgotten]
    return [(ShortAnswer.SKIP, _("Ask me with options instead"))]
