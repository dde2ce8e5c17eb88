from django.urls import path

from players.accounts.views import entry

urlpatterns = [
    path("accounts/signup/", entry.sign_up, name="signup"),
    path("accounts/login/", entry.log_in, name="login"),
    path("accounts/logout/", entry.log_out, name="logout"),
]
