from django.urls import URLPattern, URLResolver, include, path

from consult.reports import actions, views

_text = [
    path("", views.detail, name="text"),
    path("adopt/", views.act, {"action": actions.adopt}, name="adopt"),
    path("cancel/", views.act, {"action": actions.cancel}, name="cancel"),
    path("repair/", views.act, {"action": actions.repair, "priced": True}, name="repair"),
    path("continue/", views.act, {"action": actions.resume, "priced": True}, name="resume"),
]
_report: list[URLPattern | URLResolver] = [
    path("", views.detail, name="detail"),
    path("progress/", views.progress, name="progress"),
    path("rewrite/", views.rewrite, name="rewrite"),
    path("edit/", views.edit, name="edit"),
    path("delete/", views.delete, name="delete"),
    path("texts/<int:candidate_id>/", include(_text)),
    path("versions/<int:number>/download/", views.download, name="download"),
    path("versions/<int:number>/withdraw/", views.act, {"action": actions.withdraw}, name="withdraw"),
]

app_name = "reports"
urlpatterns = [
    path("reports/", views.report_list, name="list"),
    path("reports/new/", views.new, name="new"),
    path("reports/<int:pk>/", include(_report)),
]
