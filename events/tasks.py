from common.jobs import job
from events.services import closing, entering, schedules


@job(every=5)
def remind_and_close() -> None:
    entering.send_reminders()
    closing.close_all_due()


@job(every=60)
def make_site_events() -> None:
    schedules.make_next_events()
