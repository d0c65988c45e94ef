from django.utils.translation import gettext as _


def comfort() -> str:
    """For someone who sounds hopeless or unsafe."""
    return _(
        "I'm sorry that things feel this heavy, and I'm glad that you said so. "
        "No chart can say that your life is hopeless, and you need not carry this alone. "
        "Please talk to someone you trust today, or call a crisis line: 12356 in mainland China. "
        "If you are in danger right now, call your local emergency number."
    )
