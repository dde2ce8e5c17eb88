"""All that a player reads is marked for translation, and each catalogue is whole and sound."""

import re
import shutil
from collections import Counter

import polib
import pytest
from django.conf import settings as site_settings
from django.contrib.messages import get_messages
from django.utils.translation import to_locale

from community.models import League, Team
from events.models import Event
from moderation.models import Notice
from moderation.tests.helpers import REASON
from players.models import Player
from tests import catalogues, pseudo_language, world
from tests.routes import ROLES, ROWS
from tests.test_routes import request, site  # noqa: F401

TEMPLATES = catalogues.ROOT / "templates"
ENGLISH_ONLY = ("/admin/", "/api/")
PLACEHOLDER = re.compile(r"%\(\w+\)\w|%[sd%]|\{[^{}]*\}|<[^<>]*>")
CATALOGUES = [(each, domain) for each in catalogues.languages() for domain in catalogues.DOMAINS]


@pytest.fixture(scope="module")
def sources():
    if not shutil.which("xgettext"):
        pytest.skip("gettext isn't installed")
    return catalogues.extract()


def texts_of(entry):
    """Each translation, with its source."""
    if entry.msgid_plural:
        return [(entry.msgid_plural, text) for text in entry.msgstr_plural.values()]
    return [(entry.msgid, entry.msgstr)]


def faults_in(entry):
    if entry.fuzzy:
        yield "is fuzzy"
    allowed = [
        Counter(PLACEHOLDER.findall(each)) for each in (entry.msgid, entry.msgid_plural) if each
    ]
    for source, text in texts_of(entry):
        if not text:
            yield "isn't translated"
        elif Counter(PLACEHOLDER.findall(text)) not in allowed:
            yield "has other placeholders or tags than its source"
        elif set(PLACEHOLDER.sub("", text)) & set('%{}<>"') - set(PLACEHOLDER.sub("", source)):
            yield "has a sign that would be read as markup"


def test_every_language_that_is_offered_has_a_catalogue_and_a_glossary():
    offered = [to_locale(code) for code, _ in site_settings.LANGUAGES[1:]]
    assert sorted(offered) == catalogues.languages()
    assert all((catalogues.LOCALE / each / "glossary.md").exists() for each in offered)


@pytest.mark.parametrize(("language", "domain"), CATALOGUES)
def test_a_catalogue_is_whole_sound_and_compiled(language, domain):
    path = catalogues.path_of(language, domain)
    catalogue = polib.pofile(path)
    assert not [f"{each.msgid!r} {fault}" for each in catalogue for fault in faults_in(each)]
    assert catalogue.to_binary() == path.with_suffix(".mo").read_bytes(), "Run bin/translations."


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"msgstr": ""}, "isn't translated"),
        ({"msgstr": "Partie {deal}", "flags": ["fuzzy"]}, "fuzzy"),
        ({"msgstr": "Partie {partie}"}, "other placeholders"),
        ({"msgstr": "100 % {deal}"}, "markup"),
    ],
)
def test_a_faulty_entry_is_noticed(fields, fault):
    assert fault in "".join(faults_in(polib.POEntry(msgid="Deal {deal}", **fields)))


def test_no_catalogue_lacks_a_message_or_keeps_a_stale_one(sources):
    def keys(catalogue):
        return {(each.msgctxt, each.msgid, each.msgid_plural) for each in catalogue}

    for language, domain in CATALOGUES:
        catalogue = polib.pofile(catalogues.path_of(language, domain))
        assert keys(catalogue) == keys(sources[domain]), "Run bin/translations."


def test_no_template_has_unmarked_words():
    """In any of its branches, which no visit could all reach."""
    marked = re.compile(
        r"(?s){% blocktranslate.*?endblocktranslate %}|{% block main_class.*?endblock %}"
        r"|{#.*?#}|{%.*?%}|{{.*?}}"
    )
    unmarked = [
        f"{path.relative_to(TEMPLATES)}: {text}"
        for path in sorted([*TEMPLATES.rglob("*.html"), *TEMPLATES.rglob("*.txt")])
        if not any(part in str(path) for part in ENGLISH_ONLY)
        for text in pseudo_language.prose_in(marked.sub(" ", path.read_text()))
        if pseudo_language.has_latin_word(text)
    ]
    assert not unmarked, "\n".join(unmarked)


def typed_by_people():
    named = (model.objects.values_list("name", flat=True) for model in (Team, League, Event))
    texts = [
        *Player.objects.values_list("username", flat=True),
        *Player.objects.values_list("email", flat=True),
        *Notice.objects.values_list("text", flat=True),
        *(name for names in named for name in names),
    ]
    return {site_settings.FREECELL_SITE_NAME, REASON, world.MARKUP, *texts, "m" * 60} - {""}


def test_no_route_shows_unmarked_text(sources, site, client, settings, tmp_path):  # noqa: F811
    pseudo_language.write(tmp_path, sources)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo_language.CODE, "Ψευδο")]
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo_language.CODE
    names = typed_by_people()
    unmarked, seen = {}, 0
    for row in (row for row in ROWS if not row.address.startswith(ENGLISH_ONLY)):
        for method in ("get", "post"):
            outcomes = {getattr(row, method)[role]: role for role in reversed(ROLES[:3])}
            for role in {*outcomes.values(), "player"} if outcomes.keys() != {405} else ():
                response, body, _ = request(site, client, role, method, row)
                told = [str(each) for each in get_messages(response.wsgi_request)]
                shown = pseudo_language.prose_in(body) if "html" in response["Content-Type"] else []
                for text in (*shown, *told):
                    seen += 1
                    if pseudo_language.has_latin_word(text, names):
                        unmarked.setdefault(text, row.address)
    assert seen > 10_000
    assert not unmarked, "\n".join(f"{where}: {text}" for text, where in unmarked.items())
