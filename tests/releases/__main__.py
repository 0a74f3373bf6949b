import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.releases.record import main  # noqa: E402  (it imports models)

main()
