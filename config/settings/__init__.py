"""Settings. Everything an operator can change is an environment variable: see docs/operating.md."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from config.settings import datadir, environment, outbound

django_stubs_ext.monkeypatch()  # lets generic classes be subscripted, as in ModelForm[User]
env = environ.Env()
# numpy's own threads spin on cores that respondents need, for sums too small to gain by them.
env.ENVIRON.setdefault("OPENBLAS_NUM_THREADS", "1")

# A wheel carries these folders inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent.parent
ASSET_DIR = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = datadir.prepare(env.str("FORMWRIGHT_DATA_DIR", ""))
SECRET_KEY_IS_GIVEN = bool(environment.exact("FORMWRIGHT_SECRET_KEY"))
SECRET_KEY = environment.exact("FORMWRIGHT_SECRET_KEY") or datadir.secret_key(DATA_DIR)
DEBUG = env.bool("FORMWRIGHT_DEBUG", False)

BASE_URL = environment.text("FORMWRIGHT_BASE_URL").rstrip("/")
_base = urlsplit(BASE_URL)
if BASE_URL and (_base.scheme not in ("http", "https") or not _base.hostname or _base.path):
    raise ImproperlyConfigured(
        f"FORMWRIGHT_BASE_URL is “{BASE_URL}”. It must look like https://forms.example.org, "
        "with no path."
    )
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.names("FORMWRIGHT_HOSTS")]
if _base.hostname:
    ALLOWED_HOSTS.append(f"[{_base.hostname}]" if ":" in _base.hostname else _base.hostname)
    CSRF_TRUSTED_ORIGINS = [BASE_URL]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "config",
    "config.accounts",
    "config.jobs",
    "config.limits",
    "config.llm",
    "assessments",
    "planner",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.server.staticfiles.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.server.policy.PolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.limits.size.SizeMiddleware",
    "config.accounts.middleware.AuthorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                ("django.template.loaders.cached.Loader", ["config.server.templates.Loader"])
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "assessments.views.author.rights.may",
            ],
        },
    }
]

_database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "formwright.sqlite3"}
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    _database |= {"ENGINE": "config.sqlite", "OPTIONS": {"timeout": 20, "init_command": _pragmas}}
DATABASES = {"default": _database | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in ("MinimumLengthValidator", "CommonPasswordValidator", "NumericPasswordValidator")
]
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Cookies ignore ports, so Django's default names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "formwright_session"
CSRF_COOKIE_NAME = "formwright_csrf"

BEHIND_TLS = _base.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.bool("FORMWRIGHT_HSTS_SUBDOMAINS", True)
    SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers refuse it over plain HTTP, noisily
PROXIES = environment.whole_number("FORMWRIGHT_PROXIES", int(BEHIND_TLS))
# Private links are paths, so no Referer has one. "no-referrer" would break the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF, NONCE],
        "font-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "frame-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "base-uri": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a long form on one page passes Django's 1,000

LANGUAGE_CODE = "en"
LOCALE_PATHS = [ASSET_DIR / "locale"]
FORMAT_MODULE_PATH = "config.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.server.staticfiles.Storage"},
}
FONT_DIR = DATA_DIR / "fonts"

REDIS_URL = env.str("REDIS_URL", "")
# Commands that bring their own worker set this, to keep their jobs apart from the server's.
QUEUE_PREFIX = env.str("FORMWRIGHT_QUEUE_PREFIX", "")
JOB_LEASE_SECONDS = environment.number("FORMWRIGHT_JOB_LEASE_SECONDS", 15)

RETENTION_DAYS = environment.whole_number("FORMWRIGHT_RETENTION_DAYS", 0, most=99_999)

MODEL = environment.text("FORMWRIGHT_MODEL")
MODEL_BASE_URL = environment.text("FORMWRIGHT_MODEL_BASE_URL")
MODEL_API_KEY = environment.text("FORMWRIGHT_MODEL_API_KEY")
_at_once = 1 if MODEL.startswith("ollama") else 16
MODEL_PARALLEL = max(environment.whole_number("FORMWRIGHT_MODEL_PARALLEL", _at_once), 1)
DAILY_TOKENS = environment.whole_number("FORMWRIGHT_DAILY_TOKENS", 1_000_000)
MODEL_TIMEOUT_SECONDS = environment.number("FORMWRIGHT_MODEL_TIMEOUT_SECONDS", 180)
MODEL_IDLE_SECONDS = environment.number("FORMWRIGHT_MODEL_IDLE_SECONDS", 300)
MODEL_HUB = environment.text("HF_ENDPOINT").rstrip("/") or "https://huggingface.co"
MODEL_TRIAL = "planner.skills.connect.trial_prompt"  # the real step that Test asks for

_smtp = outbound.read_smtp(env.ENVIRON)
EMAIL_HOST, EMAIL_PORT, DEFAULT_FROM_EMAIL = _smtp.host, _smtp.port, _smtp.sender
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.security == "starttls", _smtp.security == "tls"
EMAIL_TIMEOUT = 20
RESULT_EMAILS_A_DAY = environment.whole_number("FORMWRIGHT_RESULT_EMAILS_A_DAY", 200)
WEBHOOK_NETWORKS = outbound.read_networks(env.ENVIRON)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "config.server.logs.Redacting",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
