"""Asking for something until it is right: retries, failing over, and the record of each call."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import Any, Generic, TypeVar

from config.jobs.models import Job
from config.jobs.running import still_held
from config.llm.client import Messages, Reply, complete
from config.llm.endpoints import Endpoint, endpoints
from config.llm.faults import ModelFault, RequestRefused
from config.llm.models import Call
from config.llm.replies import BadReply, Shape, read_reply, schema_of

ATTEMPTS = 3  # at a reply that keeps its contract, on each model
FAULT_RETRIES = 2
LONGEST_WAIT = 60

T = TypeVar("T")


@dataclass(frozen=True)
class Prompt(Generic[Shape]):
    instructions: str
    knowledge: str
    shape: type[Shape]
    contract: Callable[[Shape], Iterable[str]]  # yields what is wrong with a reply
    max_tokens: int = 2000
    counts: dict[str, int] = field(default_factory=dict)

    @property
    def schema(self) -> dict[str, Any]:
        return schema_of(self.shape, self.counts)

    def messages(self) -> Messages:
        """The schema is in the text as well, for providers that refuse or ignore one."""
        closing = "Reply with one JSON object in this schema, and nothing else:\n"
        closing += json.dumps(self.schema)
        return [
            {"role": "system", "content": f"{self.instructions}\n\n{closing}"},
            {"role": "user", "content": self.knowledge},
        ]

    def accept(self, text: str) -> Shape:
        value = read_reply(text, self.shape)
        if problems := list(self.contract(value)):
            raise BadReply(problems[:6])
        return value


@dataclass(frozen=True)
class Asker:
    """Calls models on someone's behalf. Raises ModelFault once every model has failed."""

    purpose: str
    owner_id: int | None = None
    job: Job | None = None

    def ask(self, prompt: Prompt[Shape]) -> Shape:
        return self._fail_over(lambda endpoint: self._ask_one(endpoint, prompt))

    def say(self, messages: Messages, on_text: Callable[[str], None], max_tokens: int) -> str:
        """A free-text reply, passed to `on_text` as it is written."""
        return self._fail_over(
            lambda e: self.call(e, messages, _some_text, max_tokens=max_tokens, on_text=on_text)
        )

    def call(
        self,
        endpoint: Endpoint,
        messages: Messages,
        accept: Callable[[Reply], T],
        *,
        retries: int = FAULT_RETRIES,
        **options: Any,
    ) -> T:
        """One recorded call, repeated after a passing fault. `accept` may raise BadReply."""
        if self.job and not still_held(self.job):
            raise ModelFault("This was stopped.")
        record = Call(
            owner_id=self.owner_id, job=self.job, purpose=self.purpose, model=endpoint.model
        )
        started = monotonic()
        try:
            reply = complete(endpoint, messages, **options)
            record.prompt_tokens, record.reply_tokens = reply.prompt_tokens, reply.reply_tokens
            record.cost = reply.cost
            record.outcome = Call.Outcome.PASSED
            return accept(reply)
        except BadReply as bad:
            record.outcome, record.detail = Call.Outcome.REJECTED, str(bad)
            raise
        except ModelFault as fault:
            record.outcome, record.detail = Call.Outcome.FAULT, str(fault)
            if not fault.transient or not retries or fault.wait > LONGEST_WAIT:
                raise
            pause = fault.wait or 2 ** (FAULT_RETRIES - retries) / 2
        finally:
            record.seconds = monotonic() - started
            record.save()
        sleep(pause)
        return self.call(endpoint, messages, accept, retries=retries - 1, **options)

    def _fail_over(self, attempt: Callable[[Endpoint], T]) -> T:
        faults = []
        for endpoint in endpoints():
            try:
                return attempt(endpoint)
            except (ModelFault, BadReply) as fault:
                faults.append(str(fault))
        raise ModelFault(" ".join(dict.fromkeys(faults)) or "No model is connected.")

    def _ask_one(self, endpoint: Endpoint, prompt: Prompt[Shape]) -> Shape:
        messages, last = prompt.messages(), ""
        options: dict[str, Any] = {"schema": prompt.schema, "max_tokens": prompt.max_tokens}

        def accept(reply: Reply) -> Shape:
            nonlocal last
            last = "" if reply.cut_off else reply.text
            if reply.cut_off:
                options["max_tokens"] = prompt.max_tokens * 2
                raise BadReply(["The reply was cut off for being too long."])
            return prompt.accept(reply.text)

        problems: list[str] = []
        for _ in range(ATTEMPTS):
            try:
                try:
                    return self.call(endpoint, messages, accept, **options)
                except RequestRefused:
                    if not options.pop("schema", None):
                        raise
                    return self.call(endpoint, messages, accept, **options)
            except BadReply as bad:
                problems = bad.problems
                messages = _corrected(prompt.messages(), last, problems)
        raise ModelFault(
            f"{endpoint.label} did not write this well enough in {ATTEMPTS} tries. {problems[0]}"
        )


def _corrected(messages: Messages, reply: str, problems: list[str]) -> Messages:
    listed = "\n".join(f"- {problem}" for problem in problems)
    correction = f"That reply could not be used:\n{listed}\nSend all of it again, put right."
    return [
        *messages,
        {"role": "assistant", "content": reply.strip() or "(nothing usable)"},
        {"role": "user", "content": correction},
    ]


def _some_text(reply: Reply) -> str:
    if not reply.text.strip():
        raise BadReply(["The reply was empty."])
    return reply.text
