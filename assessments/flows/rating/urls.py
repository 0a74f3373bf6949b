from django.urls import URLPattern, URLResolver, include, path

from assessments.flows.rating import authors, public

subject = [
    path("report/", authors.preview, name="subject-preview"),
    path("report.pdf", authors.preview_pdf, name="subject-preview-pdf"),
    path("close/", authors.close, name="subject-close"),
    path("reopen/", authors.reopen, name="subject-reopen"),
    path("release/", authors.release, name="subject-release"),
    path("withdraw/", authors.withdraw, name="subject-withdraw"),
    path("remove/", authors.remove_subject, name="subject-remove"),
]
plan: list[URLPattern | URLResolver] = [
    path("results/together/", authors.together, name="ratings-together"),
    path("raters/", authors.raters, name="raters"),
    path("raters.csv", authors.raters_csv, name="raters-csv"),
    path("raters/<int:rater_id>/remove/", authors.remove_rater, name="rater-remove"),
    path(
        "assignments/<int:assignment_id>/remove/",
        authors.remove_assignment,
        name="assignment-remove",
    ),
    path("subjects/<int:subject_id>/", include(subject)),
]
urlpatterns = [
    path("i/<slug:token>/rate/", public.rater_link, name="rater-link"),
    path("i/<slug:token>/rate/<int:assignment_id>/", public.rater_cover, name="rater-cover"),
    path("shared/<slug:token>/feedback/", public.subject_report, name="subject-report"),
    path("shared/<slug:token>/feedback.pdf", public.subject_report_pdf, name="subject-report-pdf"),
    path("plans/<uuid:assessment_id>/", include(plan)),
]
