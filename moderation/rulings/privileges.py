"""Rulings on what a player is entitled to: Gold, the sectors they may enter, and the role."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from django import forms
from django.utils import timezone

from moderation import roles
from moderation.rulings.accounts import AccountRuling
from players.standing import Rank
from ratings import standings
from ratings.ranks import GOLD_RANK

LONGEST_GOLD_YEARS = 10


class GrantGold(AccountRuling):
    slug, title = "grant-gold", "Grant Gold"
    explanation = "Their one-cell wins count in full. This replaces any earlier grant."

    last_day = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="Gold ends when this day does, in UTC. Leave it empty for no end.",
    )

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        if day and not 0 <= (day - timezone.now().date()).days <= 366 * LONGEST_GOLD_YEARS:
            raise forms.ValidationError(f"Choose from today to {LONGEST_GOLD_YEARS} years ahead.")
        return day

    def apply(self) -> Iterator[str]:
        day = self.cleaned_data["last_day"]
        until = day and datetime.combine(day + timedelta(days=1), time(), UTC)
        self.update(gold_granted=True, gold_until=until)
        term = f"until the end of {day:%d %B %Y}" if day else "with no end date"
        yield f"{self.who} is granted Gold, {term}."
        self.tell(f"A moderator has granted you Gold, {term}.", "/me/", "See your standing")


class WithdrawGold(AccountRuling):
    slug, title = "withdraw-gold", "Withdraw granted Gold"
    explanation = "Posts already credited with one cell stay so, and earned Gold isn’t touched."

    def obstacle(self) -> str:
        return "" if self.target.gold_granted else "This player hasn’t been granted Gold."

    def apply(self) -> Iterator[str]:
        self.update(gold_granted=False, gold_until=None)
        yield f"{self.who} loses the grant of Gold."
        self.tell("A moderator has withdrawn the Gold that you were granted.")


class ResetBestRank(AccountRuling):
    slug, title = "reset-best-rank", "Reset the best rank"
    explanation = (
        "The best rank ever held decides which sectors admit a player, and no void lowers it. "
        "This sets it to their present rank."
    )

    with_gold = forms.BooleanField(
        label="Also take back Gold that was earned with voided results", required=False
    )

    def obstacle(self) -> str:
        player = self.target
        if player.best_rank > player.rank or (player.gold_earned and player.rank < GOLD_RANK):
            return ""
        return "Their present rank is the best that they have held."

    def apply(self) -> Iterator[str]:
        standings.settle()
        player = self.target
        player.refresh_from_db()
        was, now = Rank(player.best_rank).label, Rank(player.rank).label
        self.update(best_rank=player.rank)
        yield f"{self.who}: best rank {was} → {now}."
        text = f"A moderator has reset your best rank to {now}."
        if self.cleaned_data["with_gold"] and player.gold_earned and player.rank < GOLD_RANK:
            self.update(gold_earned=False)
            yield f"They lose earned Gold until they reach {GOLD_RANK.label} again."
            text += f" Reach {GOLD_RANK.label} to earn Gold again."
        self.tell(text)


class RoleRuling(AccountRuling):
    def prohibition(self) -> str:
        if not self.is_unrestricted:
            return "Only a superuser can change who moderates."
        return super().prohibition()


class Appoint(RoleRuling):
    slug, title = "appoint", "Make a moderator"
    explanation = "They can use this site, and see everyone’s private moves."

    def obstacle(self) -> str:
        if self.target.is_simulated or not self.target.is_active:
            return "A banned or simulated player can’t moderate."
        return "This player is a moderator already." if roles.has_role(self.target) else ""

    def apply(self) -> Iterator[str]:
        roles.appoint(self.target)
        yield f"{self.who} becomes a moderator."
        if roles.lock_out_link_holders(self.target):
            yield (
                "A moderator once made a password link for this account, so its password and "
                "e-mail address are cleared. Give it a password with the changepassword command, "
                "or with a link that a superuser makes."
            )
        self.tell("You are now a moderator.", "/admin/", "See the queue")


class Dismiss(RoleRuling):
    slug, title = "dismiss", "Take the role away"
    explanation = "They become an ordinary player. Their rulings stand."

    def obstacle(self) -> str:
        if self.target.is_superuser:
            return "A superuser doesn’t need the role, so there is none to take away."
        return "" if self.target.is_staff else "This player isn’t a moderator."

    def apply(self) -> Iterator[str]:
        roles.dismiss(self.target)
        yield f"{self.who} is no longer a moderator."
        self.tell("You are no longer a moderator.")
