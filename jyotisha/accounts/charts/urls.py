from django.urls import path

from jyotisha.accounts.charts import views

app_name = "charts"
urlpatterns = [
    path("profiles/<int:pk>/chart/", views.chart_page, name="chart"),
    path("profiles/<int:pk>/conventions/", views.set_conventions, name="conventions"),
]
