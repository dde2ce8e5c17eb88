import pytest

from ratings.models import ClubResult
from tests.cast import client_of
from tournaments.models import Table
from tournaments.services import seating
from tournaments.tests.club import players, racer_of


def seat(field, size=8):
    table = seating.open_table(field[0], size, 1)
    for player in field[1:]:
        seating.sit(player, table.pk)
    return table


def test_the_earliest_seat_gets_a_bye_which_is_not_rated(club):
    first, second, third = field = players(3)
    table = seat(field)
    client_of(first).post(f"/club/tables/{table.pk}/start/")
    assert racer_of(second).frame == racer_of(third).frame
    assert not ClubResult.objects.exists()
    club.frame(third, second)
    club.frame(third, first)
    assert (Table.objects.get().winner.player, ClubResult.objects.count()) == (third, 2)


@pytest.mark.parametrize(("count", "who"), [(3, 1), (1, 0)])
def test_only_the_host_can_start_and_not_alone(club, count, who):
    field = players(count)
    client_of(field[who]).post(f"/club/tables/{seat(field).pk}/start/")
    assert Table.objects.get().status == "open"
