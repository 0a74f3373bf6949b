from django.urls import include, path

from config import views

handler403 = views.forbidden
handler500 = views.server_error
urlpatterns = [
    path("", include("assessments.urls")),  # first, since respondents' are the busiest
    path("healthz", views.healthz, name="healthz"),
    path("", include("config.accounts.urls")),
    path("settings/models/", include("config.llm.urls")),
    path("", include("planner.editor.urls")),
    path("api/v1/", include("planner.api.urls")),
]
handler400 = "config.limits.size.bad_request"
