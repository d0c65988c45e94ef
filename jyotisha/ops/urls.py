from django.urls import path

from jyotisha.ops import views

app_name = "ops"
urlpatterns = [path("healthz", views.health, name="health")]
