from django.db import migrations, models


def try_unproved_games_again(apps, schema_editor):
    """Earlier searches kept no win, and were slower. Their bounds still hold."""
    proofs = apps.get_model("sectors", "Proof").objects.using(schema_editor.connection.alias)
    proofs.filter(state="open", effort__gt=0).update(effort=0, starts=0)


class Migration(migrations.Migration):
    dependencies = [("sectors", "0007_target_indexes")]

    operations = [
        migrations.AddField("proof", "best_cells", models.SmallIntegerField(null=True)),
        migrations.AddField("proof", "best_moves", models.SmallIntegerField(null=True)),
        migrations.RunPython(try_unproved_games_again, migrations.RunPython.noop),
    ]
