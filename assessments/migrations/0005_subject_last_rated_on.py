from django.db import migrations, models
from django.utils import timezone


def date_rated_subjects(apps, schema_editor):
    """Today, since an earlier guess could get ratings erased before their time."""
    subjects = apps.get_model("assessments", "Subject").objects.using(schema_editor.connection.alias)
    subjects.filter(ratings__isnull=False).update(last_rated_on=timezone.now().date())


class Migration(migrations.Migration):
    dependencies = [("assessments", "0004_response_outcome")]

    operations = [
        migrations.AddField(
            model_name="subject",
            name="last_rated_on",
            field=models.DateField(help_text="In UTC. It is for retention alone", null=True),
        ),
        migrations.RunPython(date_rated_subjects, migrations.RunPython.noop),
    ]
