from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

PAPER = "#faf6ee"


def manifest(request: HttpRequest) -> JsonResponse:
    """Kept on a home screen, the site opens on the day page."""
    icons = [
        {"src": static(f"icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    app = {"id": "/", "name": "Jyotisha", "short_name": "Jyotisha", "description": _("Your Vedic birth chart")}
    window = {"start_url": reverse("site:today"), "scope": "/", "display": "standalone"}
    look = {"background_color": PAPER, "theme_color": PAPER, "icons": icons}
    return JsonResponse(app | window | look, content_type="application/manifest+json")
