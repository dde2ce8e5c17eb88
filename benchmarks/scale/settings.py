from freecell_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.scale.floor"
