"""django-survey-and-report in a new project's usual settings. Run it to make its survey."""

from common import SETTINGS
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

CONTRIB = ("auth", "contenttypes", "sessions", "messages", "staticfiles")
settings.configure(
    **SETTINGS,
    ROOT_URLCONF="survey.urls",
    STATIC_URL="/static/",
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), "bootstrapform", "survey"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
)
application = get_wsgi_application()

if __name__ == "__main__":
    from survey.models import Survey

    call_command("migrate", verbosity=0)
    survey = Survey.objects.create(
        name="Week", need_logged_user=False, display_method=Survey.ALL_IN_ONE_PAGE
    )
    for number in range(20):
        survey.questions.create(
            text=f"I notice thing {number} often.",
            order=number,
            required=True,
            type="radio",
            choices="Strongly disagree,Disagree,Neither,Agree,Strongly agree",
        )
