from django.urls import path

from config.llm import views

urlpatterns = [
    path("", views.model_list, name="models"),
    path("new/", views.connect, name="model-new"),
    path("find/", views.find, name="model-find"),
    path("built-in/<slug:action>/", views.built_in, name="model-built-in"),
    path("<int:connection_id>/", views.connect, name="model-edit"),
    path("<int:connection_id>/test/", views.test, name="model-test"),
    path("<int:connection_id>/prefer/", views.prefer, name="model-prefer"),
    path("<int:connection_id>/remove/", views.remove, name="model-remove"),
]
