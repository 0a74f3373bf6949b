from django.urls import path

from assessments.flows.learn import authors, views

urlpatterns = [
    path("r/<slug:token>/cards/", views.study, name="study"),
    path("r/<slug:token>/quiz/", views.start_quiz, name="quiz-start"),
    path("r/<slug:token>/quiz/<int:quiz_id>/", views.quiz_score, name="quiz-score"),
    path("r/<slug:token>/quiz/<int:quiz_id>/<int:number>/", views.quiz_round, name="quiz-round"),
    path(
        "plans/<uuid:assessment_id>/learners/<uuid:response_id>/erase/",
        authors.erase_learner,
        name="learner-erase",
    ),
]
