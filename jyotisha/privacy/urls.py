from django.urls import path

from jyotisha.privacy import views

app_name = "privacy"
urlpatterns = [
    path("terms/", views.legal_text, {"name": "terms"}, name="terms"),
    path("terms/<int:version>/", views.legal_text, {"name": "terms"}, name="terms_version"),
    path("privacy/", views.legal_text, {"name": "privacy"}, name="notice"),
    path("privacy/<int:version>/", views.legal_text, {"name": "privacy"}, name="notice_version"),
    path("account/consent/", views.agree, name="agree"),
]
