from django.urls import path

from assessments.flows.consultation import views

urlpatterns = [
    path("r/<slug:token>/chat/", views.chat, name="chat"),
    path("r/<slug:token>/chat/reply/", views.reply, name="chat-reply"),
]
