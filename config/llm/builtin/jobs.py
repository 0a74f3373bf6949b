"""Installing the built-in model in a worker, with its progress in the job's row."""

from dataclasses import dataclass

from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.llm.builtin import catalogue
from config.llm.builtin.installing import CannotInstall, install


@dataclass(frozen=True)
class Offer:
    """What a page says of the built-in model."""

    can_run: bool
    requirements: str
    name: str  # of the one that is installed, if any
    job: Job | None  # the latest that set out to install it

    @classmethod
    def now(cls) -> "Offer":
        job = Job.objects.filter(kind__in=["plan", INSTALL.kind], payload__install=True).last()
        name = catalogue.installed_name() if catalogue.is_installed() else ""
        return cls(catalogue.can_run(), catalogue.requirements(), name, job)

    @property
    def installing(self) -> bool:
        return bool(self.job and self.job.is_open and not self.name)


def install_during(job: Job) -> None:
    """For any job whose payload has `install`. Raises JobFailed."""

    def report(doing: str, share: float) -> None:
        payload = job.payload | {"doing": doing, "percent": int(share * 100)}
        if not Job.objects.filter(pk=job.pk, lease=job.lease).update(payload=payload):
            raise JobFailed("It was stopped.")

    try:
        install(report)
    except CannotInstall as fault:
        raise JobFailed(str(fault)) from None
    Job.objects.filter(pk=job.pk).update(payload=job.payload | {"installed": True})


def _work(job: Job) -> Commit:
    install_during(job)
    return lambda: ""


INSTALL = register(Handler("install", Queue.INTERACTIVE, _work))
