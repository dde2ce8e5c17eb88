import pytest


@pytest.fixture
def get(client, db):
    """`get("games/1")`: the JSON of an answer that must have that status."""

    def get(path, status=200):
        response = client.get(f"/api/v1/{path}")
        assert response.status_code == status
        return response.json()

    return get
