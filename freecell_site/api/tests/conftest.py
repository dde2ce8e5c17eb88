import csv

import pytest


@pytest.fixture
def get(client, db):
    """`get("games/1")`: the JSON of an answer that must have that status."""

    def get(path, status=200):
        response = client.get(f"/api/v1/{path}")
        assert response.status_code == status
        return response.json()

    return get


@pytest.fixture
def download(client, db):
    """`download("ratings/club.csv")`: its rows."""

    def download(path):
        response = client.get(f"/api/v1/{path}")
        assert response["Content-Type"] == "text/csv; charset=utf-8"
        assert response["Content-Disposition"].startswith("attachment")
        return list(csv.DictReader(b"".join(response.streaming_content).decode().splitlines(True)))

    return download
