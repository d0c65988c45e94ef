from django.urls import path

from jyotisha.accounts import email_change, views
from jyotisha.accounts.intake import views as intake
from jyotisha.accounts.life import views as life
from jyotisha.accounts.transfer import views as transfer
from jyotisha.limits import IMPORT_PATH

app_name = "accounts"
urlpatterns = [
    path("profiles/", views.profiles, name="profiles"),
    path("profiles/new/", intake.new_profile, name="new_profile"),
    path("profiles/new/draft/", intake.draft, name="draft"),
    path(IMPORT_PATH.removeprefix("/"), transfer.import_profiles, name="import"),
    path("profiles/export.csv", transfer.export_csv, name="export_csv"),
    path("profiles/<int:pk>/export.jhd", transfer.export_jhd, name="export_jhd"),
    path("profiles/<int:pk>/edit/", intake.edit_profile, name="edit_profile"),
    path("profiles/<int:pk>/life/", life.edit, name="life"),
    path("profiles/<int:pk>/life/told/", life.save_told, name="save_told"),
    path("profiles/<int:pk>/correct/", views.correct_clock, name="correct_clock"),
    path("profiles/<int:pk>/delete/", views.delete_profile, name="delete_profile"),
    path("profiles/<int:pk>/undo/<int:revision_pk>/", views.undo, name="undo"),
    path("accounts/confirm-email/change/", email_change.confirm, name="confirm_new_email"),
    path("places/", intake.places, name="places"),
]
