"""The database, caches, job queue and static files."""

from typing import Any

import dj_database_url

from freecell_site.settings import env

_data = env.data_dir()
_data.mkdir(parents=True, exist_ok=True)

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(env.text("DATABASE_URL"), conn_max_age=None)
    if env.text("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _data / "site.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
}

CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

CELERY_BROKER_URL = env.text("REDIS_URL", "memory://")
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [env.ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
