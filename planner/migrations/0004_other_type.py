from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("planner", "0003_uploads")]

    operations = [
        migrations.AddField(
            model_name="plan",
            name="other_type",
            field=models.CharField(
                blank=True,
                help_text="A type that the request may have meant instead",
                max_length=20,
            ),
        ),
    ]
