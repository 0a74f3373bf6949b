"""Twelve requests, two of each type, through planning and a build, on the model that the
FORMWRIGHT_MODEL variables name. Run: python -m benchmarks.weak_model [NUMBER ...]"""

import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.bench import installation, run_build, wait_until

PATIENCE = 1500
AT_ONCE = 2
REQUESTS = (
    ("assessment", "How stressed are my nurses? 2 areas, 4 questions"),
    ("assessment", "A study habits self-check covering planning and focus, 2 questions each"),
    ("consultation", "A sleep check with an AI coach afterwards, 1 area, 3 questions"),
    ("consultation", "Is my small business healthy? 1 area, 2 questions"),
    ("report", "Colleagues rate a manager, covering listening, 3 questions"),
    ("report", "Peer feedback on a presentation, 1 area, 2 questions"),
    ("exam", "A history quiz on ancient Rome, 1 topic, 3 questions"),
    ("exam", "A test covering fractions, 2 questions, pass mark 50"),
    ("survey", "Why do customers leave? 1 section, 3 questions"),
    ("survey", "Encuesta sobre el comedor escolar, 1 section, 2 preguntas"),
    ("learn", "Flashcards covering planets, 4 cards"),
    ("learn", "French greetings, 1 topic, 3 cards"),
)


def outcome_of(author: Any, plan_type: str, request: str) -> str:
    from assessments.publishing import live_document
    from config.jobs.models import Job
    from planner.checks import check
    from planner.models import Plan
    from planner.planning.starting import start_from_request
    from planner.store import fetch, load_draft

    started, plan = time.monotonic(), start_from_request(author, request, plan_type)
    planning = Job.objects.filter(pk=plan.planning_id, state__in=Job.OPEN)
    planned = wait_until(lambda: not planning.exists(), PATIENCE)
    Plan.objects.filter(pk=plan.pk).update(publish_when_built=True)
    build = run_build(plan, PATIENCE)
    plan = fetch(plan.pk)
    draft, document = load_draft(plan), live_document(plan.assessment)
    stuck = list(plan.steps.filter(state="needs_you"))
    if not planned or build.state == "running":
        outcome = "hung"
    elif Job.objects.filter(payload__plan=str(plan.pk), message__startswith="Something went"):
        outcome = "crashed"
    elif build.state == "done" and document and not any(f.blocks for f in check(draft)):
        outcome = "built"
    else:
        outcome = "needs you" if stuck and document is None else "broken"
    seconds = time.monotonic() - started
    print(f"{plan_type}, planned by {plan.source}, {seconds:.0f} s: {outcome}", flush=True)
    for line in [*(q.text for q in draft.questions), *(f"{s.key}: {s.message}" for s in stuck)]:
        print(f"    {line[:160]!r}", flush=True)
    return outcome


if __name__ == "__main__":
    chosen = [REQUESTS[int(number) - 1] for number in sys.argv[1:]] or REQUESTS
    with installation({}) as founder, ThreadPoolExecutor(AT_ONCE) as pool:
        print(dict(Counter(pool.map(lambda entry: outcome_of(founder, *entry), chosen))))
