from datetime import UTC

from django.db import migrations
from django.db.models import DateField, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone


def count_takes(apps, schema_editor):
    """Each month so far gets its table, and each past one its trophies."""
    alias, score = schema_editor.connection.alias, apps.get_model("community", "SeasonScore")
    takes = apps.get_model("sectors", "Take").objects.using(alias).filter(points__gt=0)
    month = TruncMonth("post__created_at", DateField(), tzinfo=UTC)
    sums = takes.values_list(month, "player").annotate(Sum("points"))
    this_month, places, scores = timezone.now().date().replace(day=1), {}, []
    for at, player, points in sorted(sums, key=lambda row: (-row[2], row[1])):
        places[at] = place = places.get(at, 0) + 1
        trophy = place if place <= 3 and at < this_month else None
        scores.append(score(month=at, player_id=player, points=points, trophy=trophy))
    score.objects.using(alias).bulk_create(scores, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("community", "0001_initial"), ("sectors", "0009_community")]
    operations = [migrations.RunPython(count_takes, migrations.RunPython.noop)]
