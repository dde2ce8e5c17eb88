import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from players.models import Player
from tests.cast import make_player


def test_a_name_is_taken_in_every_letter_case(player):
    assert Player.objects.named("ADA").get() == player
    with pytest.raises(IntegrityError):
        make_player("Ada")


@pytest.mark.parametrize("name", ["аda", "a", "..", "a b", "a/b", "-ab", "ab\n", "x" * 31])
def test_a_name_is_plain_ascii(db, name):
    with pytest.raises(ValidationError) as refusal:
        Player(username=name, password="x").full_clean()
    assert "username" in refusal.value.message_dict


def test_saving_an_old_copy_of_a_player_keeps_their_newer_points(player):
    Player.objects.update(points=32)
    player.bio = "Hello"
    player.save()
    player.refresh_from_db()
    assert (player.points, player.bio) == (32, "Hello")
