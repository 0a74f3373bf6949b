from django.urls import include, path, re_path

from assessments.responding import entry, views
from assessments.results import downloads
from assessments.results import views as results
from assessments.sharing import card
from assessments.sharing import views as sharing

respondents = [
    re_path(r"^s/(?P<slug>[-\w]+)/?$", entry.share_link, name="share-link"),
    path("s/<slug:slug>/afresh", entry.start_afresh, name="start-afresh"),
    path("s/<slug:slug>/card.png", card.link_card, name="link-card"),
    path("i/<slug:token>", entry.invitation_link, name="invitation-link"),
    path("r/<slug:token>/", views.resume, name="attempt"),
    path("r/<slug:token>/<int:number>/", views.page, name="page"),
    path("r/<slug:token>/result/", views.result, name="result"),
    path("r/<slug:token>/report.pdf", views.report, name="report"),
    path("pictures/<slug:digest>", views.picture, name="picture"),
]
authors = [
    path("results/", results.overview, name="results"),
    path("results/people/", results.people, name="results-people"),
    path("results/compare/", results.compare, name="results-compare"),
    path("results/quality/", results.quality, name="results-quality"),
    path("results/written/<str:question_id>/", results.written, name="results-written"),
    path("results.csv", downloads.csv, name="results-csv"),
    path("results.xlsx", downloads.xlsx, name="results-xlsx"),
    path("results.pdf", downloads.group_report, name="results-pdf"),
    path("codebook.csv", downloads.codebook, name="results-codebook"),
    path("results/<uuid:response_id>/", results.detail, name="response"),
    path("results/<uuid:response_id>/report.pdf", downloads.report, name="response-pdf"),
    path("results/<uuid:response_id>/answers.csv", downloads.answers, name="response-csv"),
    path("results/<uuid:response_id>/erase/", results.erase, name="response-erase"),
    path("invitations/", sharing.invitations, name="invitations"),
    path("invitations.csv", sharing.invitations_csv, name="invitations-csv"),
    path("invitations/<int:invitation_id>/withdraw/", sharing.withdraw, name="invitation-withdraw"),
    path("link/closed/", sharing.set_closed, name="link-closed"),
    path("link/replace/", sharing.replace_link, name="link-replace"),
    path("link/qr.png", sharing.qr_code, name="link-qr"),
]
urlpatterns = [
    *respondents,
    path("plans/<uuid:assessment_id>/", include(authors)),
    path("plans/<uuid:assessment_id>/", include("assessments.delivery.urls")),
    path("", include("assessments.flows.consultation.urls")),
    path("", include("assessments.flows.exam.urls")),
    path("", include("assessments.flows.learn.urls")),
    path("", include("assessments.flows.rating.urls")),
]
