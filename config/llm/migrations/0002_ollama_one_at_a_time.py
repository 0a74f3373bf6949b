from django.db import migrations


def one_at_a_time(apps, schema_editor):
    """Ollama serves one call at a time. A number that an administrator chose is kept."""
    apps.get_model("llm", "Connection").objects.filter(provider="ollama", parallel=16).update(parallel=1)


class Migration(migrations.Migration):
    dependencies = [("llm", "0001_initial")]

    operations = [migrations.RunPython(one_at_a_time, migrations.RunPython.noop)]
