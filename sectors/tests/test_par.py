from datetime import timedelta

import pytest
from django.utils import timezone

from games.rules import score
from games.solver import par as solver
from moderation.tests.helpers import words
from ratings.championship import rebuild
from ratings.championship import services as standings
from sectors.models import Game, Post, Proof
from sectors.services import pars, proofs
from sectors.services.corrections import set_voided
from sectors.services.posting import post_win
from sectors.tests.upgrade import mark_stored_results
from sectors.tests.wins import AT_PAR, post

pytestmark = pytest.mark.usefixtures("sectors")


def post_par(player, deal=3):
    return post_win(player, deal, score(deal, AT_PAR[deal]), Post.Source.PASTED).post


def only_owe(*deals):
    Proof.objects.exclude(pk__in=deals).delete()


def test_a_record_at_par_freezes_its_game_and_makes_its_moves_public(player, client):
    posted = post_par(player)
    download = f"/posts/{posted.pk}/solution.txt"
    assert client.get(download).status_code == 403
    assert posted.solution[:20] not in client.get(posted.get_absolute_url()).text
    assert "perfect" not in client.get("/players/ada/").text

    pars.store(3, AT_PAR[3])
    assert score(3, client.get(download).content).score == (2, 74)
    assert posted.solution[:20] in client.get(posted.get_absolute_url()).text
    assert "perfect" in client.get("/players/ada/").text
    assert "frozen by proof" in client.get("/games/3/").text
    assert "proved perfect" in str(player.notifications.get())

    set_voided([posted.pk], voided=True)
    assert not Game.objects.get(pk=3).is_frozen
    assert Post.objects.get(pk=posted.pk).moves_are_public


def test_pages_show_the_distance_from_par_but_never_its_solution(player, client):
    post(player, 1, 3, 90)
    post(player, 3, 4, 70)
    for deal in (1, 3):
        pars.store(deal, AT_PAR[deal])
    client.force_login(player)
    for path in ("/games/1/", "/groups/1/", "/sectors/1/"):
        page = client.get(path).text
        assert "5 moves over par" in page
        assert AT_PAR[1][:14] not in page
    assert "2 cells over par" in client.get("/games/3/").text


def test_a_post_to_a_frozen_game_is_no_win_for_the_ranks(player, rival):
    pars.store(3, AT_PAR[3])
    post_par(player)
    copy = post_par(rival)
    player.refresh_from_db()
    rival.refresh_from_db()
    assert (copy.was_public, rival.wins_2, rival.points, player.wins_2) == (True, 0, 0, 1)


def test_a_post_made_after_the_moves_were_public_never_takes_the_game(player, rival):
    private = post(rival, 3, 4)
    pars.store(3, AT_PAR[3])
    record, _copy = post_par(player), post_par(rival)
    set_voided([record.pk], voided=True)
    later = post(player, 3, 2, 75)
    assert later.was_public
    assert Game.objects.get(pk=3).record == private
    standings.update_standings()
    assert not list(rebuild.differences(write=False))
    set_voided([record.pk], voided=False)
    assert Game.objects.get(pk=3).record == record


def test_moves_that_were_voided_before_the_freeze_stay_private(player, rival):
    early, standing = post(rival, 3, 4), post(rival, 3, 5)
    set_voided([early.pk], voided=True)
    pars.store(3, AT_PAR[3])
    set_voided([post_par(player).pk], voided=True)
    assert [Post.objects.get(pk=p.pk).moves_are_public for p in (early, standing)] == [False, True]


def test_an_upgrade_takes_a_game_back_from_a_post_made_after_the_moves_were_public(player, rival):
    earlier, copy = post(player, 3, 4), post(rival, 3, 2)
    standings.update_standings()
    Post.objects.filter(pk=copy.pk).update(was_public=True)
    type(rival).objects.filter(pk=rival.pk).update(wins_2=0, wins_3=0, wins_4=0)
    assert list(rebuild.differences(write=False))

    mark_stored_results()
    assert not list(rebuild.differences(write=False))
    standings.update_standings()
    game = Game.objects.select_related("group").get(pk=3)
    assert (game.record, game.group.lead, game.public_since) == (earlier, player, copy.created_at)
    assert not list(rebuild.differences(write=False))


@pytest.mark.parametrize("post_first", [True, False])
def test_a_post_that_beats_par_stands_and_the_par_is_withdrawn(player, caplog, post_first):
    steps = [lambda: pars.store(3, AT_PAR[3]), lambda: post(player, 3, 2, 73)]
    for step in reversed(steps) if post_first else steps:
        step()
    pars.store(3, AT_PAR[3])
    game = Game.objects.get(pk=3)
    assert (game.par, game.moves, game.proof.state) == (None, 73, "withdrawn")
    assert [record.levelname for record in caplog.records] == ["ERROR"]


def test_played_games_are_proved_first_and_cheap_proofs_before_dear_ones(player):
    only_owe(1, 2, 50, 60)
    post(player, 50, 4)
    post(player, 60, 4)
    Proof.objects.filter(pk__in=[1, 50]).update(effort=1)
    order = []
    while proof := proofs.next_pending():
        order.append(proof.pk)
        proof.delete()
    assert order == [60, 50, 2, 1]


def test_a_search_out_of_budget_freezes_nothing_and_a_dearer_one_goes_on_from_it(
    monkeypatch, player
):
    only_owe(3)
    post_par(player)
    monkeypatch.setattr(proofs, "EFFORTS", (proofs.Effort(500, 600), *proofs.EFFORTS[1:]))
    proofs.work_for(0)
    proof = Proof.objects.get()
    assert (proof.state, proof.effort, proof.cells_at_least, proof.game.par) == ("open", 1, 2, None)
    proofs.work_for(0)
    assert Game.objects.get(pk=3).is_frozen
    assert proofs.next_pending() is None


def test_a_killed_search_is_begun_again_but_not_for_ever(monkeypatch):
    def killed(*args, **options):
        raise SystemExit

    only_owe(3)
    monkeypatch.setattr(solver, "prove", killed)
    efforts = []
    for _ in range(4):
        with pytest.raises(SystemExit):
            proofs.work_for(0)
        efforts.append(Proof.objects.get().effort)
        assert proofs.next_pending() is None
        Proof.objects.update(started_at=timezone.now() - timedelta(hours=1))
    assert efforts == [0, 0, 0, 1]


def test_a_proof_that_was_out_of_reach_is_tried_again_with_more_memory(settings):
    only_owe(3)
    Proof.objects.update(effort=3, memory_mb=settings.FREECELL_SOLVER_MEMORY_MB)
    assert proofs.next_pending() is None
    settings.FREECELL_SOLVER_MEMORY_MB += 1
    proofs.work_for(0)
    assert Game.objects.get(pk=3).par == (2, 74)


def test_an_unproved_par_is_shown_as_a_range_that_a_better_record_narrows(
    monkeypatch, client, player
):
    only_owe(1)
    assert "between" not in client.get("/games/1/").text
    monkeypatch.setattr(proofs, "EFFORTS", (proofs.Effort(140_000, 600), *proofs.EFFORTS[1:]))
    proofs.work_for(0)
    proof = Proof.objects.get()
    least, most = proof.moves_at_least, proof.best_moves
    assert (proof.cells_at_least, proof.best_cells, proof.solution) == (3, 3, "")
    assert least < 85 < most
    between = "Par is between 3 cells {} moves and 3 cells {} moves."
    assert between.format(least, most) in words(client.get("/games/1/"))
    post_par(player, 1)
    assert between.format(least, 85) in words(client.get("/games/1/"))


def test_a_long_proof_renews_its_lease_and_pauses_for_other_work(monkeypatch):
    only_owe(1)
    monkeypatch.setattr(proofs, "PAUSE_EVERY_SECONDS", 0)
    leases = []
    proofs.work_for(0, lambda: leases.append(Proof.objects.get().started_at))
    assert len(set(leases)) == len(leases) > 10
    assert Game.objects.get(pk=1).par == (3, 85)


def test_a_worker_whose_game_another_has_taken_over_leaves_it(monkeypatch):
    only_owe(1, 3)
    monkeypatch.setattr(proofs, "PAUSE_EVERY_SECONDS", 0)
    theirs = timezone.now() + timedelta(seconds=1)
    proofs.work_for(0, lambda: Proof.objects.filter(pk=1).update(started_at=theirs))
    assert dict(Proof.objects.values_list("pk", "state")) == {1: "open", 3: "proved"}
    assert Proof.objects.get(pk=1).started_at == theirs
