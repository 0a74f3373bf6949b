from django.urls import path

from planner.importers import views

urlpatterns = [
    path("import/", views.start, name="import"),
    path("import/<int:upload_id>/", views.review, name="import-review"),
    path("plans/<uuid:assessment_id>/import/", views.start_in_plan, name="import-into"),
]
