"""Writing, changing and removing comments."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.live.topics import publish
from common.templatetags.times import local_text
from community import text as words
from community.models import Comment, MutedThread
from community.notifications import Mentioned
from community.services.errors import Refused
from community.threads import DealThread, Thread, topic_of
from games import selectors as games
from games.models import Play
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from players.services import notify, withdraw_link
from sectors.models import Post

# The same words again within this are the same form, sent twice.
REPEAT_WINDOW = timedelta(seconds=30)
MOST_PINNED = 5


def sent_already(thread: Thread, author: Player, text: str) -> Comment | None:
    last = author.comments.order_by("pk").last()
    is_same = last and (last.thread, last.text) == (thread.key, text)
    return last if last and is_same and timezone.now() - last.created_at < REPEAT_WINDOW else None


def write(thread: Thread, author: Player, text: str) -> Comment:
    """Call `check` first."""
    mentioned = _mentioned(text)
    with account_lock(Owner(author)):
        if earlier := sent_already(thread, author, text):
            return earlier
        comment = author.comments.create(thread=thread.key, text=text, mentions=list(mentioned))
        _changed(comment)
    _tell(thread, comment, list(mentioned.values()))
    return comment


def edit(thread: Thread, comment: Comment, text: str) -> None:
    """Call `check` first. Only those whom it didn't mention before are told."""
    if not comment.is_editable:
        raise Refused(_("A comment can be changed only in its first ten minutes."))
    if text == comment.text:
        return
    mentioned = _mentioned(text)
    new = [player for name, player in mentioned.items() if name not in comment.mentions]
    names = sorted({*comment.mentions, *mentioned})
    _update(comment, text=text, mentions=names, edited_at=timezone.now())
    _tell(thread, comment, new)


def delete(comment: Comment) -> None:
    with transaction.atomic():
        Comment.objects.filter(pk=comment.pk).delete()
        _changed(comment)
    for player in _mentioned(comment.text).values():
        withdraw_link(player.pk, comment.get_absolute_url())


def set_hidden(comment: Comment, hidden: bool) -> None:
    _update(comment, hidden_at=timezone.now() if hidden else None, is_pinned=False)


def set_pinned(comment: Comment, pinned: bool) -> None:
    others = Comment.objects.filter(thread=comment.thread, is_pinned=True).exclude(pk=comment.pk)
    if pinned and others.count() >= MOST_PINNED:
        raise Refused(_("{count} comments are pinned. Unpin one first.").format(count=MOST_PINNED))
    _update(comment, is_pinned=pinned)


def set_muted(thread: Thread, player: Player, muted: bool) -> None:
    with account_lock(Owner(player)):
        if muted:
            MutedThread.objects.get_or_create(player=player, thread=thread.key)
        else:
            player.muted_threads.filter(thread=thread.key).delete()


def check(thread: Thread, author: Player, text: str, site_url: str) -> None:
    """Raises `Refused` if they may not say that there."""
    check_author(author, text.replace(f"{site_url}/", " "))
    if words.has_list_of_moves(text):
        linked = [DealThread(deal) for deal in sorted(words.deals_in(text))]
        if any(each.is_contested() for each in (thread, *linked)):
            raise Refused(
                _(
                    "This deal is still being played for, so a comment can't give five moves in "
                    "a row. Talk about the ideas instead."
                )
            )
    if not all(_readers_may_see(thread, *replay) for replay in words.replays_in(text)):
        raise Refused(_("That replay is private or doesn't exist, so readers here can't see it."))


def check_author(author: Player, text: str) -> None:
    """For anything that they write for others to read."""
    if author.muted_until and author.is_muted:
        sentence = _("A moderator has muted you until {until}.")
        raise Refused(sentence.format(until=local_text(author.muted_until, "full")))
    if author.is_new and (link := words.first_link(text)):
        hours = settings.FREECELL_NEW_ACCOUNT_HOURS
        sentence = ngettext(
            "An account can't post links in its first {hours} hour, and “{link}” looks like one.",
            "An account can't post links in its first {hours} hours, and “{link}” looks like one.",
            hours,
        )
        raise Refused(sentence.format(hours=hours, link=link))


def _readers_may_see(thread: Thread, page: str, pk: int) -> bool:
    if page == "posts":
        post = Post.objects.select_related("game").filter(pk=pk).first()
        return post is not None and post.moves_are_public
    play = Play.objects.filter(pk=pk).first()
    return play is not None and (games.is_public(play) or thread.shows(play))


def _mentioned(text: str) -> dict[str, Player]:
    names = words.mentioned_names(text)
    players = Player.objects.alias(lowered=Lower("username")).filter(lowered__in=names)
    return {player.username.lower(): player for player in players.filter(is_active=True)}


def _tell(thread: Thread, comment: Comment, players: list[Player]) -> None:
    for player in players:
        if (
            player.pk != comment.author_id
            and thread.may_read(player)
            and not player.blocks.filter(blocked=comment.author_id).exists()
            and not player.muted_threads.filter(thread=thread.key).exists()
        ):
            notify(player.pk, Mentioned(comment.pk), actor_id=comment.author_id)


def _update(comment: Comment, **values: object) -> None:
    with transaction.atomic():
        Comment.objects.filter(pk=comment.pk).update(**values)
        _changed(comment)


def _changed(comment: Comment) -> None:
    publish(topic_of(comment.thread))
