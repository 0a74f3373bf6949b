"""The Test button's job. It runs in a worker, by the same path as real work."""

from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.llm.asking import Asker
from config.llm.endpoints import endpoints
from config.llm.faults import ModelFault


def try_connection(job: Job) -> Commit:
    endpoint = next((e for e in endpoints() if e.id == job.payload["endpoint"]), None)
    if endpoint is None:
        raise JobFailed("This model has been removed.")
    messages = [{"role": "user", "content": "Reply with the single word: ready"}]
    try:
        reply = Asker("test", job=job).call(
            endpoint, messages, lambda reply: reply, retries=0, max_tokens=60
        )
    except ModelFault as fault:
        raise JobFailed(str(fault)) from None
    if not reply.text.strip() and not reply.cut_off:
        raise JobFailed(f"{endpoint.label} was reached, but its reply was empty.")
    return lambda: f"It works: {endpoint.label} answered."


TEST = register(Handler("test", Queue.INTERACTIVE, try_connection))
