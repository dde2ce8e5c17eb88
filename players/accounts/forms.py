from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

from players.accounts.names import is_reserved
from players.models import Player

PASSWORD_LENGTH = 256
PASSWORD_RULE = (
    f"8 to {PASSWORD_LENGTH} characters. Not a common password, only digits, or like your name."
)
NAME_TAKEN = "That name is taken."


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        strip=False,
        max_length=PASSWORD_LENGTH,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


class SignUpForm(auth_forms.BaseUserCreationForm):
    password1 = password_field("Password", "new-password", PASSWORD_RULE)
    password2 = password_field("Password again", "new-password")
    field_order = ("username", "password1", "password2", "email")

    class Meta(auth_forms.BaseUserCreationForm.Meta):
        model = Player
        fields = ("username", "email")
        labels = {"email": "E-mail (optional)"}  # noqa: RUF012
        help_texts = {"email": "Only for resetting your password. Nobody else sees it."}  # noqa: RUF012

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if is_reserved(name):
            raise forms.ValidationError("That name is reserved. Please choose another.")
        if Player.objects.named(name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class LogInForm(auth_forms.AuthenticationForm):
    password = password_field("Password", "current-password")

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password learns of a ban."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        banned = Player.objects.named(name).filter(is_active=False, deleted_at=None).first()
        if banned and banned.check_password(password):
            return forms.ValidationError("This account has been banned by a moderator.")
        return forms.ValidationError("That name and password don’t match an account.")

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if user.is_simulated or user.deleted_at:
            raise forms.ValidationError("Nobody can log in to a simulated or deleted account.")
