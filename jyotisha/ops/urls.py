from django.urls import path

from jyotisha.ops import views
from jyotisha.privacy import account

app_name = "ops"
urlpatterns = [
    path("healthz", views.health, name="health"),
    # Released under these names.
    path("account/", account.account, name="account"),
    path("account/export/", account.export, name="export"),
]
