from django.conf import settings

from common.jobs import job
from players.accounts import deletion
from players.mail import sending


@job(every=2)
def erase_deleted_accounts() -> None:
    deletion.continue_erasures()


# With no mail server there is no worker for this queue, so beat sends it nothing.
@job(every=10 if settings.EMAIL_HOST else None, queue="mail")
def send_mail() -> None:
    sending.send_due()
