from django.urls import path

from jyotisha.ops import account, views

app_name = "ops"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("account/", account.account, name="account"),
    path("account/export/", account.export, name="export"),
]
