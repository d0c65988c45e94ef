"""Starting values, which staff then edit. The grant pays for ten turns, a case and a report."""

from typing import Any

from django.db import migrations

PRICES = {"consultation": 1, "rectification": 10, "report": 10, "report_edit": 3}


def seed(apps: Any, editor: Any = None) -> None:
    for feature, amount in PRICES.items():
        apps.get_model("billing", "Price").objects.get_or_create(feature=feature, defaults={"amount": amount})
    apps.get_model("billing", "Policy").objects.get_or_create(
        pk=1,
        defaults={
            "welcome_grant": 10 * PRICES["consultation"] + PRICES["rectification"] + PRICES["report"],
            "top_up_text_zh": "积分通过兑换码充值。需要兑换码，请联系本站的管理员。",
            "top_up_text_en": "Credits are topped up with a redeem code. To get one, ask the people who run this site.",
        },
    )


class Migration(migrations.Migration):
    dependencies = [("billing", "0002_append_only")]
    operations = [migrations.RunPython(seed, migrations.RunPython.noop)]
