"""Fits parsed YAML to the schema. Keys may be loosely spelled, and each error gives its line."""

import re
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from rapidfuzz import fuzz, process

from assessments.document.values import Value
from planner.explain import explain
from planner.planfile.schema import SHORTHAND, PlanFile
from planner.planfile.source import Path, Source

NOTHING = ("", "~", "null")
MOST_FINDINGS = 200
LONGEST_COMPARED = 500


def conform(data: dict[str, Any], source: Source) -> PlanFile | None:
    try:
        return PlanFile.model_validate(_fit(data, PlanFile, (), source))
    except ValidationError as failure:
        for error in failure.errors()[:50]:
            key = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "")
            given = error["input"]
            shown = f" (it is “{given}”)" if isinstance(given, str) and 0 < len(given) < 60 else ""
            source.report("error", error["loc"], f"“{key}” {explain(error)}{shown}.")
        return None


def closest(word: str, choices: list[str], cutoff: int = 70) -> str | None:
    match = process.extractOne(
        word[:LONGEST_COMPARED],
        choices,
        scorer=fuzz.WRatio,
        processor=str.casefold,
        score_cutoff=cutoff,
    )
    return match[0] if match else None


def did_you_mean(word: str, choices: list[str], cutoff: int = 70) -> str:
    match = closest(word, choices, cutoff)
    return f" Did you mean “{match}”?" if match else ""


def squeezed(key: str) -> str:
    return re.sub(r"[\s_/-]", "", key).lower()


def _fit(value: Any, annotation: Any, path: Path, source: Source) -> Any:
    wanted = _bare(annotation)
    if get_origin(wanted) is tuple:
        if path[-1] == "bands" and isinstance(value, str):
            return value
        items = value if isinstance(value, list) else [value]
        element = get_args(wanted)[0]
        return [_fit(item, element, (*path, n), source) for n, item in enumerate(items)]
    if path == ("translations",) and isinstance(value, dict):
        return {language: table or {} for language, table in value.items()}
    if not (isinstance(wanted, type) and issubclass(wanted, Value)):
        return value.strip() if isinstance(value, str) and wanted is not str else value
    if isinstance(value, str) and wanted in SHORTHAND:
        return {SHORTHAND[wanted]: value}
    if path == ("total",) and str(value).lower() in ("true", "yes", "false", "no"):
        return {} if str(value).lower() in ("true", "yes") else None
    return _fit_keys(value, wanted, path, source) if isinstance(value, dict) else value


def _fit_keys(data: dict[str, Any], model: type[Value], path: Path, source: Source) -> Any:
    fields, fitted = _fields_of(model), {}
    for key, value in data.items():
        field = fields.get(squeezed(key))
        if field is None:
            _report_unknown(key, value, model, (*path, key), source)
            continue
        alias = field.alias or key
        source.lines.setdefault((*path, alias), source.line((*path, key)))
        is_text = _bare(field.annotation) is str
        if alias in fitted:
            source.report("error", (*path, key), f"“{alias}” is given twice here. Keep one.")
        elif value not in (None, "") and (is_text or not _is_nothing(value)):
            fitted[alias] = _fit(_cut_short(value, field), field.annotation, (*path, key), source)
    return fitted


def _report_unknown(key: str, value: Any, model: type[Value], path: Path, source: Source) -> None:
    if len(source.findings) >= MOST_FINDINGS:
        if len(source.findings) == MOST_FINDINGS:
            source.report("warning", path, "More keys are ignored from here on, and not listed.")
        return
    if key == "pageTemplates":
        message = "“pageTemplates” is dropped: the report's pages follow the real dimensions."
    elif model is PlanFile and squeezed(key) in ("title", "name"):
        message = f"“{key}” is not a key here, and is ignored. The title goes in “description”."
    elif value == "" and " " in key:
        message = f"“{key}” is ignored. Inside {{…}}, a text with a comma needs quotes around it."
    else:
        known = [field.alias or "" for field in _fields_of(model).values()]
        message = f"“{key}” is not a key here, and is ignored.{did_you_mean(key, known, 80)}"
    source.report("warning", path, message)


def _is_nothing(value: Any) -> bool:
    return isinstance(value, str) and value.lower() in NOTHING


def _cut_short(value: Any, field: FieldInfo) -> Any:
    """One entry too many is enough for a list to be refused."""
    limits = (rule.max_length for rule in field.metadata if hasattr(rule, "max_length"))
    most = next(limits, None) if isinstance(value, list) else None
    return value if most is None else value[: most + 1]


@cache
def _fields_of(model: type[Value]) -> dict[str, FieldInfo]:
    return {squeezed(field.alias or name): field for name, field in model.model_fields.items()}


def _bare(annotation: Any) -> Any:
    """The type inside any `Annotated` or `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(get_args(annotation)[0])
    return annotation
