"""The server, database, job queue, static files and logs."""

import os
import re
import ssl
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from freecell_site.settings import env

_data = env.data_dir()
try:
    _data.mkdir(mode=0o700, parents=True, exist_ok=True)
    (_data / "static").mkdir(exist_ok=True)
except OSError as _error:
    raise ImproperlyConfigured(
        f"FREECELL_DATA_DIR: can't use {_data}: {_error.strerror}."
    ) from None

FREECELL_WEB_PROCESSES = env.integer(
    "FREECELL_WEB_PROCESSES", min(os.cpu_count() or 1, 4), least=1, most=64
)
FREECELL_WEB_THREADS = env.integer("FREECELL_WEB_THREADS", 4, least=1, most=64)
FREECELL_WORKER_PROCESSES = env.integer("FREECELL_WORKER_PROCESSES", 1, least=1, most=64)
FREECELL_LATE_SECONDS = env.integer("FREECELL_LATE_SECONDS", 120, least=30, most=86400)


def _url(name: str, *schemes: str) -> str:
    """The value may hold a password, so the error doesn't repeat it."""
    url = env.text(name)
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if url and not sound:
        raise ImproperlyConfigured(
            f"{name} must look like {schemes[0]}://user:password@host:port/…"
        )
    return url


def _database() -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgres", "postgresql")
    if not url:
        pragmas = "journal_mode=WAL", "journal_size_limit=67108864", "cache_size=-16000"
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _data / "site.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
            },
        }
    given = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    if not given["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    # Only a site on PostgreSQL loads its driver.
    known = {option.keyword.decode() for option in import_module("psycopg.pq").Conninfo.parse(b"")}
    if unknown := set(given.get("OPTIONS") or {}) - known:
        raise ImproperlyConfigured(f"DATABASE_URL: PostgreSQL has no option {min(unknown)!r}.")
    patience = {"connect_timeout": 3, "keepalives_idle": 30, "tcp_user_timeout": 15_000}
    options = patience | dict(given.get("OPTIONS") or {})
    return {**given, "ENGINE": "freecell_site.ops.postgresql", "OPTIONS": options}


DATABASES: dict[str, Any] = {"default": _database()}

_redis = _url("REDIS_URL", "redis", "rediss")
if not re.fullmatch(r"/?[0-9]*", urlsplit(_redis).path):
    raise ImproperlyConfigured("REDIS_URL must end with the number of a database, such as /0.")
_prefix = env.text("FREECELL_REDIS_PREFIX", "freecell")
_impatient = {"socket_timeout": 1, "socket_connect_timeout": 1}

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if _redis:
    CELERY_BROKER_URL = _redis
    if _redis.startswith("rediss:") and "ssl_" not in urlsplit(_redis).query:
        # Left to itself, Celery would accept any certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": f"{_prefix}:", **_impatient}
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "freecell_site.ops.file_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(_data / "queue")}
    # A worker takes no more than this many messages for each look at the folder.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 50

# Whoever queues a task gives up at once, since a sweep will find the work. Workers never give up.
CELERY_BROKER_TRANSPORT_OPTIONS["max_retries"] = 0
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_POOL_LIMIT = FREECELL_WEB_THREADS + 2
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# This affects no task of ours, since none is acknowledged late, but Celery warns without it.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
# A process of the hints worker compiles the search before it reports for duty.
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 300
CELERY_BEAT_SCHEDULER = "freecell_site.ops.beat:Scheduler"

STATIC_URL = "/static/"
STATIC_ROOT: Any = _data / "static"
STATICFILES_DIRS = [env.ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "freecell_site.ops.static_files.Storage"}}
# Until `serve` has collected them, files are served from where they lie, under their own names.
WHITENOISE_USE_FINDERS = env.flag("FREECELL_DEBUG") or not any(STATIC_ROOT.iterdir())

_level = env.choice("FREECELL_LOG_LEVEL", "info", ("debug", "info", "warning", "error")).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "freecell_site.ops.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(processName)s %(name)s: %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%SZ",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        # Each 404 is a warning to Django, and each sweep is news to Celery.
        "django.request": {"level": "ERROR"},
        **{name: {"level": "WARNING"} for name in ("axes", "celery", "kombu", "numba")},
    },
}
