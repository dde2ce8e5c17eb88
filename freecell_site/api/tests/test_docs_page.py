import re

from tests.chromium import assert_accessible


def test_the_page_lists_every_route_and_explains_every_shape_it_names(client, get):
    page = client.get("/api/v1/", follow=True).text
    assert [path for path in get("openapi.json")["paths"] if f"{path}<" not in page] == []
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= set(re.findall(r'id="([\w-]+)"', page))


def test_the_page_is_accessible_and_fits_a_phone(visit):
    page = visit(viewport={"width": 360, "height": 740})
    page.goto("/api/v1/docs")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
