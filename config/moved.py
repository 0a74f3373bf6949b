"""Import paths of earlier releases, and where they lead now. The project itself uses none.

When a released module moves, add it to MODULES. When a function, class or constant moves to
another module or is renamed, add it to NAMES. tests/releases/test_names.py checks both.
"""

import re
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# fmt: off
MODULES = {
    "assessments.delivery.guard": "assessments.delivery.address_checks",
    "assessments.delivery.letters": "assessments.flows.letters",
    "assessments.delivery.posting": "assessments.delivery.webhook_calls",
    "assessments.delivery.urls": "assessments.views.author.urls",
    "assessments.delivery.views": "assessments.views.author.delivery",
    "assessments.document.prose": "assessments.text",
    "assessments.flows.consultation.urls": "assessments.urls",
    "assessments.flows.consultation.views": "assessments.views.respondent.chat",
    "assessments.flows.exam.author_views": "assessments.views.author.exam",
    "assessments.flows.exam.dealing": "assessments.flows.exam.shuffle",
    "assessments.flows.exam.standing": "assessments.flows.exam.pending_marks",
    "assessments.flows.exam.urls": "assessments.urls",
    "assessments.flows.exam.views": "assessments.views.respondent.exam",
    "assessments.flows.learn.authors": "assessments.views.author.learn",
    "assessments.flows.learn.urls": "assessments.urls",
    "assessments.flows.learn.views": "assessments.views.respondent.learn",
    "assessments.flows.rating.authors": "assessments.views.author.rating",
    "assessments.flows.rating.listing": "assessments.flows.rating.rater_list",
    "assessments.flows.rating.naming": "assessments.flows.rating.subject_names",
    "assessments.flows.rating.public": "assessments.views.respondent.rating",
    "assessments.flows.rating.reading": "assessments.flows.rating.report_pages",
    "assessments.flows.rating.rounds": "assessments.flows.rating.closing",
    "assessments.flows.rating.together": "assessments.flows.rating.all_subjects",
    "assessments.flows.rating.urls": "assessments.urls",
    "assessments.management": "planner.management",
    "assessments.management.commands": "planner.management.commands",
    "assessments.management.commands.export": "planner.management.commands.export",
    "assessments.ownership": "assessments.permissions",
    "assessments.reports.pictures": "assessments.reports.page_images",
    "assessments.responding.attempt": "assessments.attempt",
    "assessments.responding.changes": "assessments.responding.changed_fields",
    "assessments.responding.door": "assessments.views.respondent.passwords",
    "assessments.responding.entry": "assessments.views.respondent.links",
    "assessments.responding.public": "assessments.views.respondent.public",
    "assessments.responding.turning": "assessments.flows.navigation",
    "assessments.responding.views": "assessments.views.respondent.attempts",
    "assessments.results.downloads": "assessments.views.author.downloads",
    "assessments.results.missing": "assessments.results.non_respondents",
    "assessments.results.views": "assessments.views.author.results",
    "assessments.sharing.card": "assessments.views.respondent.card",
    "assessments.sharing.views": "assessments.views.author.sharing",
    "config.accounts.management": "config.management",
    "config.accounts.management.commands": "config.management.commands",
    "config.accounts.management.commands.signin": "config.management.commands.signin",
    "config.address": "config.server.address",
    "config.commands": "config.management.base",
    "config.datadir": "config.settings.datadir",
    "config.environment": "config.settings.environment",
    "config.loading": "config.server.loading",
    "config.logs": "config.server.logs",
    "config.lookups": "config.database.lookups",
    "config.machines": "config.server.machines",
    "config.office": "config.files.office",
    "config.outages": "config.database.outages",
    "config.outbound": "config.settings.outbound",
    "config.processes": "config.server.processes",
    "config.staticfiles": "config.server.staticfiles",
    "config.tables": "config.files.tables",
    "planner.conversation.entries": "planner.entries",
    "planner.draft.basis": "planner.draft.fingerprints",
    "planner.editor.workspace": "planner.editor.context",
    "planner.edits.rewriting": "planner.edits.from_file",
    "planner.importers.expiry": "planner.uploads.expiry",
    "planner.importers.found": "planner.importers.batch",
    "planner.importers.planning": "planner.uploads.plans",
    "planner.importers.review": "planner.editor.import_review",
    "planner.importers.uploads": "planner.uploads.lifecycle",
    "planner.importers.urls": "planner.editor.urls",
    "planner.importers.views": "planner.editor.importing",
    "planner.planning.purpose": "planner.planning.guesses",
    "planner.planning.starting": "planner.planning.new_plans",
}

# By the present name of the module that once held them.
NAMES = {
    "assessments.flows.exam.sitting": {
        "Entry": "assessments.flows.exam.sitting:OverviewLine",
    },
    "assessments.results.analysis.comparison": {
        "splitters_of": "assessments.results.analysis.splits:splitters_of",
    },
    "assessments.results.analysis.facets": {
        "RATINGS": "assessments.scoring.promoters:RATINGS",
    },
    "assessments.flows.letters": {
        "letter_for": "assessments.delivery.mail:letter_for",
    },
    "assessments.flows.rating.rater_list": {
        "Entry": "assessments.flows.rating.rater_list:ListedRater",
    },
    "assessments.flows.rating.report": {
        "Entry": "assessments.flows.rating.report:ReportLine",
    },
    "assessments.flows.rating.statements": {
        "WRITTEN": "assessments.questions:FREE_TEXT_NAMES",
    },
    "assessments.kinds": {
        "KindName": "assessments.document.document:KindName",
    },
    "assessments.questions.text": {
        "EMAIL": "config.moved:EMAIL",
    },
    "assessments.results.analysis.report": {
        "report_on": "assessments.results.analysis.story_report:report_on",
    },
    "assessments.results.codebook": {
        "Entry": "assessments.results.codebook:Variable",
    },
    "assessments.text": {
        "Block": "assessments.text.runs:Block",
        "Run": "assessments.text.runs:Run",
        "to_blocks": "assessments.text.runs:to_blocks",
    },
    "assessments.views.respondent.public": {
        "show": "assessments.responding.screens:show",
    },
    "config.files.office": {"ZIP": "config.files.archives:ZIP"},
    "planner.importers.lines": {
        "MAX_LINES": "planner.importers.limits:MAX_LINES",
        "TOO_LONG": "planner.importers.limits:TOO_LONG",
    },
    "config.files": {
        "MAX_BYTES": "config.files.text:MAX_BYTES",
        "OLD_OFFICE": "config.files.text:OLD_OFFICE",
        "UnreadableFile": "config.files.text:UnreadableFile",
        "decode": "config.files.text:decode",
        "unfenced": "config.files.text:unfenced",
    },
    "planner.editor.context": {
        "Workspace": "planner.editor.context:PlanContext",
    },
    "planner.edits.dimensions": {
        "AddBand": "planner.edits.levels:AddBand",
        "RemoveBand": "planner.edits.levels:RemoveBand",
        "SetBand": "planner.edits.levels:SetBand",
        "SpreadBands": "planner.edits.levels:SpreadBands",
        "dimension_in": "planner.edits.base:dimension_in",
    },
    "planner.importers.batch": {
        "MARKS": "planner.importers.marks:MARKS",
    },
    "planner.importers.keylist": {
        "Entry": "planner.importers.keylist:ListedKey",
    },
    "planner.importers.typed": {
        "Choice": "planner.importers.choices:Choice",
        "mark_choices": "planner.importers.choices:mark_choices",
        "take_details": "planner.importers.typed.fields:take_details",
        "take_styled_key": "planner.importers.choices:take_styled_key",
    },
    "planner.planning.guesses": {
        "guess_language": "planner.languages:language_of",
    },
    "planner.planning.planner": {
        "PLAN_TYPE": "planner.planfile.source:PLAN_TYPE",
    },
    "planner.planning.request": {
        "MAX_LENGTH": "planner.draft.parts:MAX_REQUEST_LENGTH",
    },
    "planner.skills.form.shapes": {
        "Card": "planner.skills.form.writing.cards:Card",
        "ExamQuestion": "planner.skills.form.writing.exams:ExamQuestion",
        "Statement": "planner.skills.form.writing.statements:Statement",
        "SurveyQuestion": "planner.skills.form.writing.surveys:SurveyQuestion",
        "Trait": "planner.skills.form.writing.statements:Trait",
        "style_for": "planner.skills.form.writing:style_for",
    },
    "planner.skills.form.source": {
        "SHOWN": "config.llm.excerpts:SHOWN",
        "excerpt": "config.llm.excerpts:excerpt",
    },
}
# fmt: on

# Released constants that nothing has replaced with a value of the same type.
EMAIL: re.Pattern[str] = re.compile(r"[^@\s<>,;]{1,64}@[^@\s<>,;.]+(\.[^@\s<>,;.]+)+")


class _Alias(Loader):
    """Makes an old module path import the same object as the present one."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


def _old_name(module: str, name: str) -> Any:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(NAMES[module][name])


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _Alias())
        spec = PathFinder.find_spec(fullname, path) if fullname in NAMES else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(fullname, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
