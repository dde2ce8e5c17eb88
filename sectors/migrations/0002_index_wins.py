from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sectors", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="post",
            name="post_by_player",
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                fields=["player", "game", "cells", "was_public", "voided_at"], name="post_by_player"
            ),
        ),
    ]
