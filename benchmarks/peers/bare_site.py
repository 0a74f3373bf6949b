"""The least that Django can do: a fixed page, and one durable insert. Run it to make its table."""

from common import SETTINGS
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

PAGE = "x" * 19_000  # about as long as Formwright's


def form(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return HttpResponse(PAGE, headers={"Content-Length": len(PAGE)})
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO response VALUES (%s)", [request.body])
    return HttpResponse(status=302, headers={"Location": "/", "Content-Length": 0})


urlpatterns = [path("", form)]
settings.configure(**SETTINGS, ROOT_URLCONF=__name__)
application = get_wsgi_application()

if __name__ == "__main__":
    connection.cursor().execute("CREATE TABLE response (body BLOB)")
