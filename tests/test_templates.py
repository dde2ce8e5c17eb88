"""What djLint doesn't hold the templates to."""

import re
from pathlib import Path

TEMPLATES = Path(__file__).resolve().parent.parent / "templates"
LONGEST_LINE = 120
HARD_CODED_LINK = re.compile(r"""\b(href|action|hx-get|hx-post)=["']/""")


def places_where(is_faulty):
    paths = sorted(TEMPLATES.rglob("*.html"))
    assert paths
    return [
        f"{path.relative_to(TEMPLATES)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if is_faulty(line)
    ]


def test_no_line_is_long():
    assert not places_where(lambda line: len(line) > LONGEST_LINE)


def test_every_link_is_made_by_the_url_tag():
    assert not places_where(HARD_CODED_LINK.search)


def test_no_plural_is_made_by_adding_an_s():
    assert not places_where(lambda line: "|pluralize" in line)


def test_no_tag_is_split_over_two_lines():
    """Django would show it as text."""
    assert not places_where(re.compile(r"\{\{(?!.*\}\})|\{%(?!.*%\})").search)
