from datetime import time

from django.db import migrations


def add_schedules(apps, schema_editor):
    schedules = apps.get_model("events", "Schedule").objects.using(schema_editor.connection.alias)
    schedules.create(name="Daily race", time=time(19), minutes=30, deal_count=8, scoring="race")
    schedules.create(
        name="Weekend economy",
        weekday=5,
        time=time(0),
        minutes=2880,
        deal_count=5,
        scoring="economy",
    )


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]
    operations = [migrations.RunPython(add_schedules, migrations.RunPython.noop)]
