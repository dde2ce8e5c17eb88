from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common.formatting import CONTROLS, grouped
from players.accounts import services
from players.accounts.names import in_ascii, is_reserved
from players.models import Player
from players.models.player import NAME_LENGTH, NAME_TAKEN
from players.notifications import MailTopic

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

BIO_LENGTH = 280
EMAIL_LENGTH = 254
PASSWORD_LENGTH = 256
PASSWORD_RULE = format_lazy(
    _("8 to {most} characters. Not a common password, only digits, or like your name."),
    most=PASSWORD_LENGTH,
)
BAN_NOTICE_URL = "/fair-play/#bans"


def password_field(
    label: "StrOrPromise", autocomplete: str, help_text: "StrOrPromise" = ""
) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        strip=False,
        max_length=PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


class SignUpForm(auth_forms.BaseUserCreationForm):
    password1 = password_field(_("Password"), "new-password", PASSWORD_RULE)
    password2 = password_field(_("Password again"), "new-password")
    email = forms.EmailField(
        label=_("E-mail (optional)"),
        help_text=_("For resetting your password, and any news you ask for. Nobody else sees it."),
        required=False,
        max_length=EMAIL_LENGTH,
    )
    field_order = ("username", "password1", "password2", "email")

    class Meta:
        model = Player
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField}  # noqa: RUF012

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        """A weak password is the first field's fault. Django blames the second."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if not name.isascii():
            raise forms.ValidationError(_not_ascii(name))
        if is_reserved(name):
            raise forms.ValidationError(_("That name is reserved. Please choose another."))
        if Player.objects.named(name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class LogInForm(auth_forms.AuthenticationForm):
    password = password_field(_("Password"), "current-password")

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password learns of a ban."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        banned = Player.objects.named(name).filter(is_active=False, deleted_at=None).first()
        if banned and banned.check_password(password):
            # They can't open their notifications, where the moderator's reason went.
            notice = banned.notifications.filter(url=BAN_NOTICE_URL).order_by("pk").last()
            return forms.ValidationError(
                " ".join([str(_("This account is banned.")), str(notice or "")])
            )
        return forms.ValidationError(_("That name and password don’t match an account."))

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if user.is_simulated or user.deleted_at:
            raise forms.ValidationError(_("Nobody can log in to a simulated or deleted account."))


class ProfileForm(forms.Form):
    bio = forms.CharField(
        label=_("About you"),
        required=False,
        help_text=format_lazy(
            _("Up to {most} characters of plain text, shown on your page."), most=BIO_LENGTH
        ),
        widget=forms.Textarea({"rows": 4, "maxlength": BIO_LENGTH}),
    )

    hides_presence = forms.BooleanField(
        label=_("Don't show others when I am online"), required=False
    )

    def clean_bio(self) -> str:
        bio = " ".join(self.cleaned_data["bio"].split())
        if len(bio) > BIO_LENGTH:
            reason = _("That is {count} characters; {most} fit.")
            raise forms.ValidationError(reason.format(count=grouped(len(bio)), most=BIO_LENGTH))
        if CONTROLS.search(bio):
            raise forms.ValidationError(_("That holds an invisible control character."))
        return bio


class ConfirmedForm(forms.Form):
    """For what someone at an unattended keyboard must not be able to do."""

    password = password_field(_("Your password"), "current-password")

    def __init__(self, player: Player, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.player = player

    def clean_password(self) -> str:
        return _confirm(self.player, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label=_("E-mail"), required=False, max_length=EMAIL_LENGTH, help_text=_("Empty removes it.")
    )
    field_order = ("email", "password")


class MailChoicesForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label=_("Tell me by e-mail too when"),
        choices=MailTopic.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "stacked"}),
    )


class NewPasswordForm(auth_forms.SetPasswordForm):
    new_password1 = password_field(_("New password"), "new-password", PASSWORD_RULE)
    new_password2 = password_field(_("New password again"), "new-password")

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "new_password1")

    def save(self, commit: bool = True) -> Any:
        services.change_password(self.user, self.cleaned_data["new_password1"])
        return self.user


class ChangePasswordForm(NewPasswordForm):
    old_password = password_field(_("Current password"), "current-password")
    field_order = ("old_password", "new_password1", "new_password2")

    def clean_old_password(self) -> str:
        return _confirm(self.user, self.cleaned_data["old_password"])


class ResetForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail"),
        max_length=EMAIL_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


def _not_ascii(name: str) -> str:
    why = _(
        "A name can have only the letters A–Z, digits, dots, hyphens and underscores, so that "
        "nobody can pose as another player with letters that look the same."
    )
    other = in_ascii(name)[:NAME_LENGTH]
    if len(other) < 2 or is_reserved(other) or Player.objects.named(other).exists():
        return str(why)
    return " ".join([str(why), _("How about “{name}”?").format(name=other)])


def _confirm(player: Player, password: str) -> str:
    if not player.check_password(password):
        raise forms.ValidationError(_("That isn’t your password."))
    return password
