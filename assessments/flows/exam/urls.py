from django.urls import include, path

from assessments.flows.exam import author_views, views

authors = [
    path("release/", author_views.set_released, name="exam-release"),
    path("regrade/", author_views.regrade, name="exam-regrade"),
    path("essays/<str:question_id>/", author_views.essays, name="exam-essays"),
    path("paper.pdf", author_views.paper, name="exam-paper"),
    path("key.pdf", author_views.paper, {"with_key": True}, name="exam-key"),
]
urlpatterns = [
    path("r/<slug:token>/questions/", views.overview, name="exam-overview"),
    path("r/<slug:token>/certificate.pdf", views.certificate, name="exam-certificate"),
    path("plans/<uuid:assessment_id>/exam/", include(authors)),
]
