from django.urls import path

from assessments.delivery import views

urlpatterns = [
    path("email-links/", views.email_links, name="email-links"),
    path("delivery/", views.overview, name="delivery"),
    path("delivery/emails/", views.set_emails, name="delivery-emails"),
    path("delivery/emails/test/", views.test_email, name="email-test"),
    path("delivery/log/", views.log, name="delivery-log"),
    path("delivery/log/again/", views.send_again, name="delivery-again"),
    path("webhooks/<int:webhook_id>/test/", views.test_webhook, name="webhook-test"),
    path("webhooks/<int:webhook_id>/secret/", views.replace_secret, name="webhook-secret"),
    path("webhooks/<int:webhook_id>/remove/", views.remove_webhook, name="webhook-remove"),
]
