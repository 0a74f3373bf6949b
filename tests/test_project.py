"""The project as a whole: its migrations, and its package."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from django.core.management import call_command

from tests.support.installation import Installation
from tests.support.visitor import answer_over_http, fetch

ROOT = Path(__file__).parent.parent
UV = Path(sys.executable).with_name("uv")
STARTER = "planner/starters/workplace-stress.yaml"


def test_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def install(package, folder):
    """Returns the installation, and the folder that its code went into."""
    uv(folder, "venv", "--python", sys.executable, "env")
    uv(folder, "pip", "install", "--python", "env", "--no-deps", package)
    # The libraries are borrowed from this environment, which does not lend the checkout.
    [packages] = folder.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    installed = Installation(folder, folder / "env/bin/formwright")
    installed.environment.pop("PYTHONPATH", None)
    return installed, packages


def uv(folder, *arguments):
    subprocess.run([UV, *arguments], check=True, cwd=folder, capture_output=True)


def test_it_installs_from_git(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This is not a git checkout")
    installed, packages = install(f"git+{ROOT.as_uri()}", tmp_path)
    done = installed.run("validate", packages / STARTER)
    assert done.returncode == 0, done.stderr
    assert (packages / "config/templates/layouts/editor.html").exists()


def test_installed_outside_the_checkout_it_does_the_whole_job(tmp_path, scripted):
    uv(tmp_path, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    installed, packages = install(next(tmp_path.glob("*.whl")), tmp_path)
    with installed:
        installed.environment |= scripted.environment
        installed.serve()
        starter = (packages / STARTER).read_text()
        # With a model, a missing introduction makes a skill read its instructions.
        plan = starter.replace("language: en", "").replace("\nintro:", "\nlanguage: es\nunused:")
        result = answer_over_http(installed.publish(plan.replace("paging: question", "")))
        assert 'class="radar"' in result.text
        assert "Your result" not in result.text
        assert len(scripted.calls("Pages")) == 1
        assert urlopen(urljoin(result.url, "../report.pdf")).read().startswith(b"%PDF")
        sheet = result.text.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert ".sheet" in fetch(urljoin(result.url, sheet)).text
        assert str(ROOT) not in installed.log
