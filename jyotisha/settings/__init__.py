from jyotisha.settings.accounts import *  # noqa: F403
from jyotisha.settings.core import *  # noqa: F403
from jyotisha.settings.logs import *  # noqa: F403
from jyotisha.settings.payments import *  # noqa: F403
from jyotisha.settings.reports import *  # noqa: F403
from jyotisha.settings.security import *  # noqa: F403
from jyotisha.settings.services import *  # noqa: F403
from jyotisha.settings.writer import *  # noqa: F403
