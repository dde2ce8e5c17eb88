from django.urls import path

from players.accounts.views import (
    account,
    authentication,
    blocks,
    follows,
    language,
    mail,
    password_reset,
)

urlpatterns = [
    path("accounts/", account.overview, name="account"),
    path("accounts/signup/", authentication.sign_up, name="signup"),
    path("accounts/login/", authentication.log_in, name="login"),
    path("accounts/logout/", authentication.log_out, name="logout"),
    path("accounts/password/", account.change_password, name="change-password"),
    path("accounts/email/", account.change_email, name="change-email"),
    path("accounts/export/", account.download, name="export-data"),
    path("accounts/delete/", account.delete, name="delete-account"),
    path("accounts/reset/", password_reset.request_link, name="reset"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        password_reset.ResetConfirmView.as_view(),
        name="reset-confirm",
    ),
    path("accounts/mail/", mail.choices, name="mail-choices"),
    path("accounts/verify/", mail.send_link, name="send-verification"),
    path("accounts/verify/<token>/", mail.verify, name="verify-email"),
    path("accounts/unsubscribe/<token>/", mail.unsubscribe, name="unsubscribe"),
    path("language/", language.choose, name="choose-language"),
    path("blocked/", blocks.blocked, name="blocked"),
    path("blocked/<name>/", blocks.set_blocked, name="set-blocked"),
    path("following/", follows.followed, name="following"),
    path("following/<name>/", follows.set_following, name="set-following"),
]
