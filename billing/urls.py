from django.urls import path

from billing import views
from billing.payments import views as payments

app_name = "billing"
urlpatterns = [
    path("credits/", views.credits, name="credits"),
    path("credits/buy/", payments.buy, name="buy"),
    path("credits/paid/", payments.paid, name="paid"),
    path("billing/stripe/webhook/", payments.webhook, name="webhook"),
]
