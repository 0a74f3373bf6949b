from django.urls import include, path

from assessments.views.author import tasks
from assessments.views.respondent import urls as respondents

urlpatterns = [
    *respondents.urlpatterns,  # first and not nested, since they are by far the busiest
    path("plans/<uuid:assessment_id>/", include("assessments.views.author.urls")),
    path("tasks/<uuid:task_id>/", tasks.progress, name="task"),
    path("tasks/<uuid:task_id>/file/", tasks.file, name="task-file"),
]
