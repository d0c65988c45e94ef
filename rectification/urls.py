from django.urls import path

from rectification import views

app_name = "rectification"
urlpatterns = [
    path("messages/<int:pk>/offer/", views.request_offer, name="request_offer"),
    path("offers/<int:pk>/open/", views.open_case, name="open"),
    path("dividers/<int:pk>/recheck/", views.recheck, name="recheck"),
    # A case is addressed by the id of the conversation that holds it.
    path("cases/<int:pk>/", views.case_page, name="case"),
    path("cases/<int:pk>/tell/", views.tell, name="tell"),
    path("cases/<int:pk>/press/", views.press, name="press"),
    path("cases/<int:pk>/steer/", views.steer, name="steer"),
    path("cases/<int:pk>/events/", views.add_event, name="add_event"),
    path("cases/<int:pk>/events/<int:event_id>/", views.correct_event, name="correct_event"),
    path("cases/<int:pk>/answers/<int:choice_id>/remove/", views.remove_answer, name="remove_answer"),
    path("cases/<int:pk>/adopt/", views.adopt, name="adopt"),
    path("cases/<int:pk>/check/", views.answer_check, name="answer_check"),
    path("cases/<int:pk>/keep/", views.keep, name="keep"),
    path("cases/<int:pk>/undo/", views.undo, name="undo"),
    path("cases/<int:pk>/end/", views.end, name="end"),
    path("cases/<int:pk>/back/", views.pause, name="back"),
    path("cases/<int:pk>/resume/", views.resume, name="resume"),
    path("cases/<int:pk>/ask/", views.ask_instead, name="ask_instead"),
]
