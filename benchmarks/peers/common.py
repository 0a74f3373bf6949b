"""What the two sites that Formwright is compared with share: its own SQLite settings."""

import os

DATABASE = os.environ["PEER_DATABASE"]
SETTINGS = {
    "SECRET_KEY": "for a benchmark only",
    "ALLOWED_HOSTS": ["127.0.0.1"],
    "DEFAULT_AUTO_FIELD": "django.db.models.AutoField",
    "DATABASES": {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATABASE,
            "CONN_MAX_AGE": 300,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    },
}
