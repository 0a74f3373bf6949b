"""A change asked for in plain words. The model only proposes; the author decides each edit."""

from collections.abc import Iterator
from pathlib import Path
from uuid import UUID

from django.db import transaction

from assessments.document.values import clean_line
from assessments.themes.presets import PRESETS
from config.accounts.models import User
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.limits import rates
from config.llm.asking import Asker
from config.llm.faults import ModelFault
from config.llm.pieces import Pieces
from config.llm.prompts import Prompt
from planner import history
from planner.changing import PlanChange, changing
from planner.conversation.changes import Proposed, changes_from
from planner.conversation.pieces import CANNOT, proposals
from planner.conversation.projection import Dialogue
from planner.conversation.rewriting import rewrite_prompt, suggestion_from
from planner.draft.draft import Draft
from planner.draft.knowledge import DIRECTIONS
from planner.draft.parts import MAX_REQUEST_LENGTH
from planner.edits import read_edit
from planner.edits.base import BadEdit, existing
from planner.entries import Change, Suggested, log
from planner.models import Entry, Plan
from planner.skills.base import Reply
from planner.skills.contracts import finished, quoted, sized
from planner.store import fetch, load_draft, lock, lock_for_job

MOST_CHANGES = 60
QUESTIONS_SHOWN = 200


class Changes(Reply):
    message: str
    changes: list[Proposed]


@transaction.atomic
def ask_for_change(plan_id: UUID, text: str, actor: User | None = None) -> None:
    _ask(lock(plan_id), text, actor)


def ask_for_rewrite(plan_id: UUID, question_id: str, wish: str, actor: User | None = None) -> None:
    question = existing(load_draft(fetch(plan_id)).questions, question_id)
    said = f"Rewrite {quoted(question.text)} {wish}".strip()
    with transaction.atomic():
        _ask(lock(plan_id), said, actor, question=question.id, wish=wish)


def _ask(plan: Plan, said: str, actor: User | None, **details: str) -> None:
    if len(said) > MAX_REQUEST_LENGTH:
        raise BadEdit(
            f"That is {len(said):,} characters, and a request may have {MAX_REQUEST_LENGTH:,}."
        )
    if plan.suggesting and plan.suggesting.is_open:
        raise BadEdit("Wait for the answer to your last request.")
    if not rates.PLANNING.of(plan.assessment.owner_id).take():
        raise BadEdit(rates.TOO_MUCH_PLANNING)
    log(plan, Entry.Kind.SAID, actor, text=said)
    plan.suggesting = SUGGEST.enqueue(plan=str(plan.pk), **details)
    plan.save(update_fields=["suggesting"])


def decide(
    plan_id: UUID, suggestion: int, change: int | None, *, accept: bool, actor: User | None = None
) -> None:
    """Decides one change, or all the open ones if `change` is None. Twice does nothing more."""
    verdict = "accepted" if accept else "declined"

    def work(staged: PlanChange) -> None:
        turns = Dialogue().turns(staged.plan)
        for index, offer in enumerate(next((t.offers for t in turns if t.id == suggestion), [])):
            if offer.verdict or change not in (None, index):
                continue
            if accept:
                _accept(staged, (suggestion, index), offer.change, actor)
            decision = {"suggestion": suggestion, "change": index, "verdict": verdict}
            staged.then(log, staged.plan, Entry.Kind.DECIDED, actor, **decision)

    changing(plan_id, work)()


def _accept(staged: PlanChange, offer: tuple[int, int], change: Change, actor: User | None) -> None:
    """Checks for conflicts as with an edit from another tab, since the plan may have changed."""
    seen, tab = staged.plan.history.get(pk=offer[0]).revision, f"suggestion {offer[0]}"
    try:
        history.add_edit(staged, read_edit(change.edit), seen, tab, actor=actor, offer=offer)
    except history.Conflict:
        raise BadEdit("You have changed it since. Decline this, and ask again.") from None


def change_prompt(draft: Draft, transcript: str, wish: str = "") -> Prompt[Changes]:
    """`wish` is the author's last message, which is all that the built-in model is shown."""

    def in_pieces(pieces: Pieces) -> Changes:
        found = proposals(pieces, draft, wish or transcript)[:MOST_CHANGES]
        return Changes(message="This is what I understood." if found else CANNOT, changes=found)

    def contract(reply: Changes) -> Iterator[str]:
        yield from (sized(2, 400) & finished)(reply.message)
        if len(reply.changes) > MOST_CHANGES:
            yield f"Propose {MOST_CHANGES} changes at most."
        try:
            changes_from(draft, reply.changes[:MOST_CHANGES])
        except BadEdit as bad:
            yield str(bad)

    guide = (Path(__file__).parent / "CHANGES.md").read_text(encoding="utf-8")
    instructions = guide.format(themes=", ".join(PRESETS), skills=", ".join(draft.skills)).strip()
    told = "\n".join([*_described(draft), "", "The conversation so far:", transcript])
    return Prompt(instructions, told, Changes, contract, max_tokens=3000, in_pieces=in_pieces)


def _described(draft: Draft) -> Iterator[str]:
    yield f"A plan of type {draft.plan_type}, titled: {draft.title}"
    yield f"Language: {draft.language}. Theme: {draft.look.theme}. Audience: {draft.audience}"
    for d in draft.dimensions:
        yield f"[{d.id}] {d.name}: {d.count} wanted, {DIRECTIONS[d.direction]}. {d.measures}"
    for q in draft.questions[:QUESTIONS_SHOWN]:
        written = ", model-written" if q.origin == "model" else ""
        yield f"[{q.id}] (in {q.dimension or 'none'}{written}) {clean_line(q.text)[:300]}"
    yield from (f"Notes for {task.id}: {task.notes}" for task in draft.tasks if task.notes)


def _work(job: Job) -> Commit:
    if not Plan.objects.filter(suggesting=job).exists():
        return lambda: ""
    plan = fetch(job.payload["plan"])
    try:
        answer = _suggestion(plan, job)
    except (ModelFault, BadEdit) as fault:
        raise JobFailed(str(fault)) from None
    return lambda: _answer(job, answer)


def _suggestion(plan: Plan, job: Job) -> Suggested:
    draft = load_draft(plan)
    asker = Asker("change", plan.assessment.owner_id, job, topic=str(plan.pk))
    if "question" in job.payload:
        question = existing(draft.questions, job.payload["question"])
        rewrite = asker.ask(rewrite_prompt(draft, question, job.payload["wish"]))
        return suggestion_from(draft, question, rewrite)
    wish = plan.history.filter(kind=Entry.Kind.SAID).latest("pk").data["text"]
    reply = asker.ask(change_prompt(draft, Dialogue().transcript(plan), wish))
    real = tuple(changes_from(draft, reply.changes))
    return Suggested(message=clean_line(reply.message), changes=real)


def _answer(job: Job, answer: Suggested) -> str:
    if plan := Plan.objects.filter(suggesting=job).first():
        log(plan, Entry.Kind.SUGGESTED, **dict(answer))
    return ""


def _failed(job: Job) -> None:
    message = f"No changes could be suggested. {job.message}"
    _answer(job, Suggested(message=message, question=job.payload.get("question", "")))


SUGGEST = register(Handler("suggest", Queue.INTERACTIVE, _work, _failed, lock_for_job))
