"""Plans for tests, made from plan files."""

import textwrap

from config.jobs.models import Job
from config.jobs.running import run
from planner import handlers, history, publishing  # noqa: F401  (handlers registers the jobs)
from planner.assemble import assemble
from planner.edits import read_edit
from planner.planfile.reader import read_plan
from planner.store import create_plan, fetch, load_draft

SLEEP = """
planType: assessment
description: Sleep check
answerScale: [Never, Sometimes, Often]
dimensions:
  - name: Routine
    measures: How regular your hours are
    bands:
      - {name: Irregular, text: Your hours move around.}
      - {name: Steady, from: 5, text: Your body knows when to sleep., advice: Keep it up.}
  - name: Worry
    measures: How much your mind races
    direction: negative
total: {bands: [Restless, Rested]}
questions:
  - {text: I wake at the same time., dimension: Routine}
  - {text: I go to bed whenever., dimension: Routine, reverse: true}
  - {text: I lie awake thinking., dimension: Worry}
"""


def draft_of(*parts):
    """The draft of a plan file given in parts, which must have no error."""
    reading = read_plan("\n".join(map(textwrap.dedent, parts)))
    assert reading.errors == []
    return reading.draft


def document_of(*parts):
    return assemble(draft_of(*parts))


def stored(owner, *parts):
    return fetch(create_plan(owner, draft_of(*parts)).pk)


def published(owner, *parts):
    """The assessment of a plan that has been published."""
    return publish(stored(owner, *parts))


def publish(plan):
    plan = fetch(plan.pk)
    publishing.publish(plan, load_draft(plan))
    return plan.assessment


def current(plan):
    return load_draft(fetch(plan.pk))


def edit(plan, do, **arguments):
    """Applies an edit to a plan, or to an assessment's plan, and returns the new draft."""
    history.apply(plan.pk, read_edit({"do": do, **arguments}), None)
    return current(plan)


def answers_by_text(document, **texts):
    """Stored answers from the words that a CSV cell would hold."""
    from assessments.questions import type_of

    questions = document.questions_by_id
    return {k: type_of(questions[k]).parse(questions[k], str(v)) for k, v in texts.items()}


def work_off(limit=500):
    """Does what a worker would, in this process, until no job is left."""
    for _ in range(limit):
        job = Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first()
        if job is None:
            return
        run(job.pk)
    raise AssertionError("The jobs never ended")
