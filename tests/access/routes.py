"""Who may use each route. `test_every_route_is_accounted_for` fails until a new one is added here."""

from django.urls import get_resolver, reverse

# Open to anyone.
PUBLIC = {
    "ops:health": {},
    "set_language": {},
    "help": {},
    "consult:home": {},
    **{f"site:{name}": {} for name in ("front", "try", "places", "chart", "feed", "manifest")},
    **{f"privacy:{name}": {} for name in ("terms", "notice")},
    **{f"privacy:{name}_version": {"version": 1} for name in ("terms", "notice")},
    "billing:webhook": {},
    "account_login": {},
    "account_signup": {},
    "account_inactive": {},
    "account_email_verification_sent": {},
    "account_confirm_email": {"key": "guess"},
    "account_reset_password": {},
    "account_reset_password_done": {},
    "account_reset_password_from_key": {"uidb36": "1", "key": "guess"},
    "account_reset_password_from_key_done": {},
}

# About whoever is signed in.
PERSONAL = [
    *("consult:guide_status", "consult:search", "billing:credits", "reports:list", "reports:new"),
    *(
        "accounts:profiles",
        "accounts:new_profile",
        "accounts:draft",
        "accounts:import",
        "accounts:export_csv",
        "accounts:places",
    ),
    *("account_email", "account_change_password", "account_set_password", "account_logout"),
    *("account_reauthenticate", "account_request_reauthentication_code", "account_confirm_reauthentication_code"),
    *("account_confirm_login_code", "ops:account", "ops:export", "billing:buy", "billing:paid"),
    *("accounts:confirm_new_email", "privacy:agree", "site:today", "site:change_feed"),
]


def _each(app, names, **ids):
    return {f"{app}:{name}": ids for name in names.split()}


# About something that has an owner. Each parameter names one of a world's ids.
OWNED = {
    **_each("accounts", "edit_profile delete_profile life save_told correct_clock export_jhd", pk="relative"),
    **_each("accounts", "undo", pk="relative", revision_pk="revision"),
    **_each("charts", "chart conventions", pk="profile"),
    **_each("site", "share_chart chart_image", pk="profile"),
    **_each("site", "share_answer answer_image", pk="answer"),
    **_each("consult", "begin", pk="profile"),
    **_each("consult", "conversation updates send stop arrange export delete", pk="conversation"),
    **_each("consult", "retry rate add_person", pk="answer"),
    **_each("rectification", "request_offer", pk="answer"),
    **_each("rectification", "open", pk="offer"),
    **_each("rectification", "recheck", pk="divider"),
    **_each("rectification", "case tell press steer add_event adopt end back resume ask_instead", pk="case"),
    **_each("rectification", "answer_check keep undo", pk="finished_case"),
    **_each("rectification", "correct_event", pk="case", event_id="event"),
    **_each("rectification", "remove_answer", pk="case", choice_id="choice"),
    **_each("reports", "detail progress rewrite edit delete", pk="report"),
    **_each("reports", "text adopt cancel repair resume", pk="report", candidate_id="text"),
    **_each("reports", "download withdraw", pk="report", number="version"),
}

SOCKETS = ["conversations/<int:pk>/socket/"]


def declared(patterns=None, prefix="", namespace=""):
    """The name and the pattern of every route in the URLconf."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from declared(each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield f"{namespace}{each.name}", pattern


def address(name, ids):
    return reverse(name, kwargs={parameter: ids[thing] for parameter, thing in OWNED[name].items()})
