"""Django's wiring: apps, middleware and templates."""

from freecell_site.settings import env

DEBUG = env.flag("FREECELL_DEBUG")
FREECELL_DATA_DIR = env.data_dir()

INSTALLED_APPS = [
    "common",
    "players",
    "games",
    "games.classic",
    "streaks",
    "daily",
    "sectors",
    "ratings",
    "targets",
    "imports",
    "study",
    "tournaments",
    "events",
    "community",
    "ops",
    "moderation",
    "freecell_site",
    "moderation.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

# The table of an import has a checkbox for each of up to 2,000 solutions.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "common.live.address.PolicyMiddleware",
    *(["ops.postgresql.middleware.FrozenDatabaseMiddleware"] if env.text("DATABASE_URL") else []),
    "common.middleware.ArrivalTimeMiddleware",
    "common.zones.TimeZoneMiddleware",
    "players.language.LanguageMiddleware",
    "common.resubmission.RememberAnswerMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "players.accounts.sessions.RenewSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "players.accounts.sessions.ExplainLoginMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "common.middleware.RefuseNulMiddleware",
    "common.throttle.ThrottleMiddleware",
    "axes.middleware.AxesMiddleware",
]

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
    # Preview images and the sitemap, which are large.
    "sharing": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "sharing",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 60},
    },
}
ROOT_URLCONF = "freecell_site.urls"
WSGI_APPLICATION = "freecell_site.wsgi.application"
AUTH_USER_MODEL = "players.Player"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "common.templatetags.heading",
                "common.templatetags.live",
                "common.templatetags.site",
                "common.templatetags.times",
                "players.templatetags.players",
                "template_partials.templatetags.partials",
                "django.templatetags.i18n",
            ],
        },
    },
]

LOCALE_PATHS = [env.ASSETS_DIR / "locale"]
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
# Each by its own name for itself. docs/languages.md says how to add one.
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LANGUAGE_COOKIE_NAME = "language"
USE_I18N = True
USE_TZ = True
