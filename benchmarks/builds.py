"""How long builds take, and what a repair costs. Run: python -m benchmarks.builds"""

import subprocess
import sys
from statistics import median
from typing import Any

from benchmarks.bench import installation, run_build
from tests.support.model import ScriptedModel

CALL_SECONDS = 2
RUNS = 5


def outline(counts: list[int]) -> Any:
    from planner.planfile.reader import read_data

    dimensions = [
        {"name": f"Theme {chr(65 + n)}", "measures": "Something at work", "questions": count}
        for n, count in enumerate(counts)
    ]
    data = {"planType": "assessment", "description": "Check", "dimensions": dimensions, "total": {}}
    return read_data(data).draft


def timed(author: Any, draft: Any) -> list[float]:
    """Seconds from pressing Build to publication. A first build warms the worker."""
    from planner.store import create_plan

    builds = [
        run_build(create_plan(author, draft, publish_when_built=True)) for _ in range(RUNS + 1)
    ]
    assert {build.state for build in builds} == {"done"}
    return [(build.finished_at - build.started_at).total_seconds() for build in builds[1:]]


def tokens(author: Any, draft: Any) -> int:
    from config.llm.models import Call
    from planner.store import create_plan

    plan = create_plan(author, draft)
    assert run_build(plan).state == "done"
    return sum(c.prompt_tokens + c.reply_tokens for c in Call.objects.filter(topic=str(plan.pk)))


def with_a_model() -> None:
    with ScriptedModel() as model, installation(model.environment) as author:
        whole = tokens(author, outline([5, 4, 4]))
        for shape, spoil in {
            "Questions": lambda good: {"items": good["items"][1:]},
            "Levels": lambda good: {"levels": good["levels"][1:]},
            "Pages": lambda good: good | {"intro": "Fully 73% of people say the same thing."},
        }.items():
            model.script(spoil, shape=shape)
            repair = tokens(author, outline([5, 4, 4])) - whole
            print(f"{shape} repaired: {repair} tokens of {whole}, {1 - repair / whole:.1%} fewer")
        model.delay = CALL_SECONDS
        for size in (3, 8):
            times = [seconds / CALL_SECONDS for seconds in timed(author, outline([4] * size))]
            print(
                f"{size} dimensions: median {median(times):.2f} call-times, worst {max(times):.2f}"
            )


def with_no_model() -> None:
    with installation({"FORMWRIGHT_MODEL": ""}) as author:
        from planner.starters import starters

        times = timed(author, starters()["workplace-stress"].draft)
        print(f"A starter with no model: median {median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    if sys.argv[1:] == ["no-model"]:
        with_no_model()
    else:
        with_a_model()
        subprocess.run([sys.executable, "-m", "benchmarks.builds", "no-model"], check=True)
