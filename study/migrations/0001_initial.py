import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.BigIntegerField(null=True)),
                ("layout", models.CharField(max_length=104)),
                ("columns", models.SmallIntegerField()),
                ("cells", models.SmallIntegerField()),
                ("text", models.TextField()),
                ("digest", models.CharField(max_length=32)),
                ("kind", models.CharField(max_length=12)),
                (
                    "origin",
                    models.SmallIntegerField(
                        choices=[(0, "played"), (1, "pasted"), (2, "assisted"), (3, "copied")]
                    ),
                ),
                ("played_at", models.DateTimeField()),
                ("findings", models.JSONField(default=dict)),
                ("version", models.IntegerField(default=0)),
                ("starts", models.SmallIntegerField(default=0)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("moves_over", models.SmallIntegerField(null=True)),
                ("cells_over", models.SmallIntegerField(null=True)),
                ("themes", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Grade",
            fields=[
                ("deal", models.BigIntegerField(primary_key=True, serialize=False)),
                ("level", models.SmallIntegerField(null=True)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("level", None)), fields=["asked_at"], name="grade_queue"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.BigIntegerField(null=True)),
                ("layout", models.CharField(max_length=104)),
                ("columns", models.SmallIntegerField()),
                ("cells", models.SmallIntegerField()),
                ("text", models.TextField()),
                ("judged", models.JSONField()),
                ("theme", models.CharField(max_length=8)),
                ("rating", models.IntegerField(null=True)),
                ("rated_tries", models.IntegerField(default=0)),
                ("day", models.DateField(null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "review",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle",
                        to="study.review",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, max_length=32)),
                ("rating", models.IntegerField(default=1000)),
                ("rated_tries", models.IntegerField(default=0)),
                ("run", models.IntegerField(default=0)),
                ("best_run", models.IntegerField(default=0)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run_puzzle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="study.puzzle",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="review",
            name="student",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reviews",
                to="study.student",
            ),
        ),
        migrations.CreateModel(
            name="PuzzleTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.CharField(blank=True, max_length=4)),
                ("is_solved", models.BooleanField()),
                ("rating", models.IntegerField(null=True)),
                ("change", models.IntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="study.puzzle",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="study.student",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["rating"], name="puzzle_rating"),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.UniqueConstraint(
                condition=models.Q(("review", None)), fields=("deal",), name="puzzle_deal"
            ),
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(
                condition=models.Q(("player", None)), fields=("guest",), name="student_guest"
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["id"], name="review_queue"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("student", "digest"), name="review_once"),
        ),
        migrations.AddConstraint(
            model_name="puzzletry",
            constraint=models.UniqueConstraint(fields=("student", "puzzle"), name="try_once"),
        ),
    ]
