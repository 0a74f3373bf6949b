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


def test_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.once
def test_installed_outside_the_checkout_it_does_the_whole_job(tmp_path, scripted, source):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, capture_output=True)

    if source == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is not a git checkout")
    run(UV, "venv", "--python", sys.executable, "env")
    run(UV, "pip", "install", "--python", "env", "--no-deps", package)
    # The libraries are borrowed from this environment, which does not lend the checkout.
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    with Installation(tmp_path, tmp_path / "env/bin/formwright") as installed:
        installed.environment.pop("PYTHONPATH", None)
        installed.environment |= scripted.environment if source == "wheel" else {}
        installed.serve()
        starter = (packages / "planner/starters/workplace-stress.yaml").read_text()
        # With a model, a missing introduction makes a skill read its instructions.
        plan = starter.replace("language: en", "").replace("\nintro:", "\nlanguage: es\nunused:")
        result = answer_over_http(installed.publish(plan.replace("paging: question", "")))
        assert 'class="radar"' in result.text
        assert "Your result" not in result.text
        assert len(scripted.calls("Pages")) == (source == "wheel")
        assert urlopen(urljoin(result.url, "../report.pdf")).read().startswith(b"%PDF")
        sheet = result.text.partition('rel="stylesheet" href="')[2].partition('"')[0]
        assert ".sheet" in fetch(urljoin(result.url, sheet)).text
        assert str(ROOT) not in installed.log
