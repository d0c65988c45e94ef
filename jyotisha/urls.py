from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from consult.help import crisis_lines

urlpatterns = [
    path("", include("jyotisha.site.urls")),
    path("", include("jyotisha.privacy.urls")),
    path("", include("consult.urls")),
    path("", include("consult.reports.urls")),
    path("", include("rectification.urls")),
    path("", include("billing.urls")),
    path("", include("jyotisha.accounts.urls")),
    path("", include("jyotisha.accounts.charts.urls")),
    path("", include("jyotisha.ops.urls")),
    path("accounts/", include("allauth.urls")),
    path("help/", crisis_lines, name="help"),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
]
