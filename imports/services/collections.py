"""What a player does with a collection: upload it, confirm it, stop it or remove it."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common import jobs
from common.formatting import grouped
from imports import files
from imports.models import MAX_COLLECTIONS, MAX_ENTRIES, Collection, Entry
from players.identity import Owner
from players.locks import account_lock
from players.models import Player

Status = Collection.Status


class RefusedError(Exception):
    """The message is for the player."""


def uploaded_before(player: Player, sent: Sequence[files.File]) -> Collection | None:
    return player.collections.filter(digest=files.digest_of(sent)).first()


def upload(player: Player, sent: Sequence[files.File]) -> Collection:
    """Store the entries for the job to check. The same files again find their first upload."""
    entries = list(islice(chain.from_iterable(map(files.entries_in, sent)), MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        reason = _("An import can hold at most {limit} solutions. Send them in parts.")
        raise RefusedError(reason.format(limit=grouped(MAX_ENTRIES)))
    digest = files.digest_of(sent)
    with account_lock(Owner(player)):
        if first := player.collections.filter(digest=digest).first():
            return first
        _make_room(player)
        collection = player.collections.create(
            digest=digest,
            first_file=sent[0].name,
            file_count=len(sent),
            entry_count=len(entries),
            language=translation.get_language(),
            due_at=timezone.now(),
        )
        for number, entry in enumerate(entries, 1):
            entry.collection, entry.number = collection, number
        Entry.objects.bulk_create(entries, batch_size=500)
        jobs.enqueue_on_commit("imports.tasks.work_on", collection.pk)
    return collection


def _make_room(player: Player) -> None:
    if player.collections.count() < MAX_COLLECTIONS:
        return
    oldest = player.collections.filter(status=Status.DONE).order_by("pk").first()
    if oldest is None:
        reason = _("You have {limit} unfinished imports, which is the limit. Finish or remove one.")
        raise RefusedError(reason.format(limit=MAX_COLLECTIONS))
    oldest.delete()


def confirm(collection: Collection, chosen: Iterable[int]) -> None:
    """Have the job post the entries with those numbers, and keep every win. It works once."""
    with transaction.atomic():
        ready = Collection.objects.filter(pk=collection.pk, status=Status.READY)
        language = translation.get_language()
        if ready.update(status=Status.SAVING, due_at=timezone.now(), language=language):
            wins = collection.entries.filter(state=Entry.State.CHECKED)
            wins.filter(number__in=chosen).update(is_chosen=True)
            jobs.enqueue_on_commit("imports.tasks.work_on", collection.pk)


def stop_posting(collection: Collection) -> None:
    """What isn't posted yet is only kept."""
    with transaction.atomic():
        saving = Collection.objects.filter(pk=collection.pk, status=Status.SAVING)
        if saving.update(due_at=timezone.now()):
            collection.entries.exclude(state=Entry.State.DONE).update(is_chosen=False)
            jobs.enqueue_on_commit("imports.tasks.work_on", collection.pk)


def remove(collection: Collection) -> None:
    """Not while it is being saved, since wins that were to be kept would be lost."""
    Collection.objects.filter(pk=collection.pk).exclude(status=Status.SAVING).delete()
