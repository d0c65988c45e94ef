from django.urls import path

from jyotisha.site import manifest
from jyotisha.site.day import views as day
from jyotisha.site.sharing import views as sharing
from jyotisha.site.visit import landing, trial

app_name = "site"
urlpatterns = [
    path("", landing.front, name="front"),
    path("try/", trial.form, name="try"),
    path("try/places/", trial.places, name="places"),
    path("try/chart/", trial.chart, name="chart"),
    path("today/", day.today, name="today"),
    path("today/feed/", day.change_feed, name="change_feed"),
    path("today/calendar.ics", day.feed, name="feed"),
    path("messages/<int:pk>/share/", sharing.answer_page, name="share_answer"),
    path("messages/<int:pk>/image.png", sharing.answer_image, name="answer_image"),
    path("profiles/<int:pk>/chart/share/", sharing.chart_page, name="share_chart"),
    path("profiles/<int:pk>/chart/image.png", sharing.chart_image, name="chart_image"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
