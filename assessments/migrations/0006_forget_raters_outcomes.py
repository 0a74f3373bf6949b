from django.db import migrations


def forget_outcomes(apps, schema_editor):
    """A rater's response leads back to them, so it may keep nothing that their answers came to."""
    responses = apps.get_model("assessments", "Response").objects.using(schema_editor.connection.alias)
    rated = apps.get_model("assessments", "Subject").objects.values("assessment")
    emptied = responses.filter(assessment__in=rated, answers={}, scores={})
    emptied.update(outcome=None)


class Migration(migrations.Migration):
    dependencies = [("assessments", "0005_subject_last_rated_on")]

    operations = [migrations.RunPython(forget_outcomes, migrations.RunPython.noop)]
