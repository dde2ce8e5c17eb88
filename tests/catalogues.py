"""Keeping the translations in step with the source. `bin/translations` runs this.

Finding the messages needs gettext's programs. With the argument `compile`, that step is left out.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "locale"
DOMAINS = ("django", "djangojs")
# What stays English, though some of it uses `ngettext` for its plurals.
LEFT_OUT = ("tests", "migrations", "management", "admin", "rulings", "flags", "api", "backups")


def languages():
    return sorted(path.parent.name for path in LOCALE.glob("*/LC_MESSAGES"))


def path_of(language, domain):
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def extract():
    """The source's messages, by domain. `makemessages` works on a copy, since it leaves files."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [path.parent for path in ROOT.glob("*/__init__.py")]
        for folder in (*folders, ROOT / "templates", ROOT / "static"):
            if folder.name not in LEFT_OUT:
                ignore = shutil.ignore_patterns("__pycache__", *LEFT_OUT)
                shutil.copytree(folder, Path(scratch, folder.name), ignore=ignore)
        Path(scratch, "locale").mkdir()
        env = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
        command = [sys.executable, "-m", "django", "makemessages", "-v0", "-l", "xx"]
        for domain in DOMAINS:
            options = ["-d", domain, "--add-location=file"]
            subprocess.run([*command, *options], cwd=scratch, env=env, check=True)
        made = Path(scratch, "locale/xx/LC_MESSAGES")
        return {domain: polib.pofile(made / f"{domain}.po") for domain in DOMAINS}


def merge(path, source):
    """In the source's order. A message that has gone is dropped, and a new one is left empty."""
    catalogue = polib.pofile(path, wrapwidth=0)
    catalogue.merge(source)
    order = {entry.msgid_with_context: at for at, entry in enumerate(source)}
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    catalogue.sort(key=lambda entry: order[entry.msgid_with_context])
    catalogue.save()


def main():
    sources = None if sys.argv[1:] == ["compile"] else extract()
    for language in languages():
        for domain in DOMAINS:
            path = path_of(language, domain)
            if sources:
                merge(path, sources[domain])
            catalogue = polib.pofile(path)
            catalogue.save_as_mofile(path.with_suffix(".mo"))
            print(f"{path.relative_to(ROOT)}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()
