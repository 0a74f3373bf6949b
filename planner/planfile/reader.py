"""Reads a plan file into a Draft, and reports each problem with its line."""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from assessments.document.dimension import TOTAL, Scoring
from assessments.document.settings import Expert, Settings
from assessments.document.values import fold
from assessments.kinds import KINDS
from planner.checks import check
from planner.checks.findings import Finding
from planner.draft.draft import Draft
from planner.draft.fingerprints import settled
from planner.draft.parts import MAX_DIMENSIONS, DraftBand, DraftDimension, Origin
from planner.draft.slots import BAND_PARTS, PROFILE_PARTS, band_slot, profile_slot
from planner.explain import explain
from planner.planfile.blocks import BlockReader
from planner.planfile.conform import conform
from planner.planfile.cover import read_cover
from planner.planfile.facts import DEFAULT_COUNT, with_facts
from planner.planfile.groups import read_group_question, read_groups
from planner.planfile.questions import QuestionReader
from planner.planfile.schema import FileDimension, FileTotal, PlanFile
from planner.planfile.source import Path, Source, Unreadable
from planner.planfile.tasks import Tasks, check_names_given, read_look, read_tasks


@dataclass(frozen=True)
class Reading:
    """`draft` has the file's errors corrected. It is None if the file does not fit the schema."""

    draft: Draft | None
    in_file: list[Finding]  # about the text; the draft no longer has these faults
    in_draft: list[Finding]
    unnamed: frozenset[str] = frozenset()  # the ids made up for questions that the file gives none
    named_rows: frozenset[tuple[str, str]] = frozenset()  # question and row ids that it does give
    lines: dict[str, int] = field(default_factory=dict)  # by a finding's place

    @property
    def findings(self) -> list[Finding]:
        """One slip can trip both the reader and a check, and the reader says more about it."""
        told = {(f.line, f.severity) for f in self.in_file if f.severity == "error"}
        rest = [f for f in self.in_draft if (f.line, f.severity) not in told]
        return sorted([*self.in_file, *rest], key=lambda finding: finding.line)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def with_line(self, finding: Finding) -> Finding:
        return replace(finding, line=self.lines.get(finding.place, 1))


def read_plan(text: str, origin: Origin = "author") -> Reading:
    source = Source()
    try:
        return read_data(source.parse(text), source, origin)
    except Unreadable as fault:
        source.report("error", fault.line, str(fault))
        return Reading(None, source.findings, [])


def read_data(data: Any, source: Source | None = None, origin: Origin = "author") -> Reading:
    """Reads a plan that is already parsed, such as a model's reply."""
    source = source or Source()
    if not isinstance(data, dict):
        what = "This is not a plan file" if data else "This file is empty"
        source.report("error", 1, f"{what}. A plan starts with a line like “planType: assessment”.")
    elif file := conform(data, source):
        try:
            tasks = read_tasks(file, source)
            draft = _draft(with_facts(file, tasks.facts, source), tasks, source, origin)
        except ValidationError as failure:
            error = failure.errors()[0]
            source.report("error", ("tasks",), f"In a task, “{error['loc'][0]}” {explain(error)}.")
        else:
            paths = _paths(draft, tasks)
            lines = {place: source.line(path) for place, path in paths.items()}
            placed = [replace(f, line=lines.get(f.place, source.line(()))) for f in check(draft)]
            unnamed = {q.id for q in draft.questions} - {q.id for q in file.questions}
            rows = {(q.id, row.id) for q in file.questions for row in q.rows if q.id and row.id}
            ids = frozenset(unnamed), frozenset(rows)
            return Reading(draft, source.findings, placed, *ids, lines)
    return Reading(None, source.findings, [])


def _draft(file: PlanFile, tasks: Tasks, source: Source, origin: Origin) -> Draft:
    check_names_given(file, source)
    listed, implied = _listed_dimensions(file, tasks, source)
    texts = {
        "intro": file.intro,
        "closing": file.closing,
        "persona": file.expert.persona,
        "welcome": file.expert.welcome,
        "openers": "\n".join(file.expert.openers),
    }
    settings = {name: getattr(file, name) for name in Settings.model_fields}
    settings["expert"] = {name: getattr(file.expert, name) for name in Expert.model_fields}
    draft = Draft(
        plan_type=file.plan_type,
        title=file.description,
        language=file.language,
        audience=file.audience,
        material=file.material,
        settings=Settings(**settings),
        look=read_look(file, tasks.facts, source),
        cover=read_cover(file.cover),
        sharing=file.share,
        groups=tuple(read_groups(file.groups, source)),
        dimensions=tuple(_dimension(f"d{n}", given, texts) for n, given in enumerate(listed, 1)),
        total=_dimension(TOTAL, file.total, texts) if file.total else None,
        tasks=tuple(tasks.tasks),
        translations=file.translations,
    )
    questions = QuestionReader(draft, source, "d1" if implied else None).read_all(file.questions)
    draft = draft.but(questions=[question.but(origin=origin) for question in questions])
    draft = draft.but(group_question=read_group_question(file.group_question, draft, source))
    for index, (dimension, given) in enumerate(zip(draft.dimensions, listed, strict=True)):
        real = len(draft.questions_in(dimension.id))
        if given.questions is not None and given.questions < real:
            message = f"“{given.name}” says {given.questions} questions, but {real} are given."
            source.report("error", ("dimensions", index, "questions"), message)
        draft = draft.with_dimension(dimension.but(count=max(given.questions or 0, real)))
    draft = draft.with_texts(texts, origin)
    return settled(draft.but(report=BlockReader(draft, source).read_all(file.report)))


def _listed_dimensions(
    file: PlanFile, tasks: Tasks, source: Source
) -> tuple[list[FileDimension], bool]:
    """The dimensions, and whether there is one that was made up because the file has none."""
    names: set[str] = set()
    for index, dimension in enumerate(file.dimensions):
        if fold(dimension.name) in names:
            message = f"Two dimensions are called “{dimension.name}”."
            source.report("error", ("dimensions", index), message)
        names.add(fold(dimension.name))
    if file.dimensions:
        return list(file.dimensions), False
    used = [
        name
        for question in file.questions
        for name in (question.dimension, *(n for o in question.options for n in o.points_to))
    ]
    if any(used):
        named = list(dict.fromkeys(filter(None, used)))
        if len(named) > MAX_DIMENSIONS:
            message = f"The questions name {len(named):,} dimensions."
            source.report("error", ("questions",), f"{message} A plan may have {MAX_DIMENSIONS}.")
        return [FileDimension(name=name) for name in named[:MAX_DIMENSIONS]], False
    scored = KINDS[file.plan_type].scored
    if file.questions:
        return ([FileDimension(name="Total")], True) if scored else ([], False)
    stated = (fact.value for fact in tasks.facts if fact.key == "question_count")
    name = "Total" if scored else file.description[:120] or "Questions"
    return [FileDimension(name=name, questions=next(stated, 2 * DEFAULT_COUNT))], True


def _dimension(dimension_id: str, given: FileTotal, texts: dict[str, str]) -> DraftDimension:
    """Adds the dimension's passages to `texts`."""
    bands = []
    for number, band in enumerate(given.bands, 1):
        at = band.at if band.start is None else None
        bands.append(DraftBand(id=f"b{number}", start=band.start, at=at, action=band.action))
        texts |= {band_slot(dimension_id, f"b{number}", p): getattr(band, p) for p in BAND_PARTS}
    dimension = DraftDimension(
        **{name: getattr(given, name) for name in Scoring.model_fields},
        id=dimension_id,
        name=given.name,
        bands=tuple(bands),
    )
    if not isinstance(given, FileDimension):
        return dimension
    if profile := given.profile:
        texts |= {profile_slot(dimension_id, p): getattr(profile, p) for p in PROFILE_PARTS}
        dimension = dimension.but(image=profile.image, action=profile.action)
    return dimension.but(measures=given.measures)


def _paths(draft: Draft, tasks: Tasks) -> dict[str, Path]:
    """Where in the file each of the checks' places is."""
    paths: dict[str, Path] = {f"task:{skill}": path for skill, path in tasks.paths.items()}
    paths |= {"sharing": tasks.paths.get("share", ("share",)), f"dimension:{TOTAL}": ("total",)}
    for index, dimension in enumerate(draft.dimensions):
        for place in ("dimension", "missing"):
            paths[f"{place}:{dimension.id}"] = ("dimensions", index)
    for index, question in enumerate(draft.questions):
        paths[f"question:{question.id}"] = ("questions", index)
    for language in draft.translations:
        paths[f"language:{language}"] = ("translations", language)
    for index, block in enumerate(draft.report):
        paths[f"block:{block.id}"] = ("report", index)
    return paths
