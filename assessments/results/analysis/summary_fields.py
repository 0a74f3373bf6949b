"""What a study's group report held in release 0.1.0, kept for programs written against it."""

from dataclasses import dataclass
from functools import cached_property

from assessments.document.document import Document
from assessments.results.analysis.charts import Tile
from assessments.results.analysis.comparison import Comparison, compared_by
from assessments.results.analysis.report import ACROSS, Grid, Section
from assessments.results.analysis.splits import splitters_of
from assessments.results.analysis.study import Study
from assessments.results.analysis.summary import Summary, summary_of
from assessments.results.privacy import SMALLEST_GROUP


@dataclass(frozen=True)
class SummaryFields:
    study: Study

    @property
    def document(self) -> Document:
        return self.study.document

    @property
    def covers(self) -> str:
        return "; ".join(one.label for one in self.study.conditions) or "Everyone who finished"

    @property
    def note(self) -> str:
        note = f"Answers were anonymous. No group under {SMALLEST_GROUP} is reported on its own."
        return note * self.study.anonymous

    @property
    def tiles(self) -> list[Tile]:
        return list(self._summary.tiles)

    @cached_property
    def sections(self) -> list[Section]:
        study, summary = self.study, self._summary
        by_group = [compared_by(study, f) for f in splitters_of(study) if f.question.grouping]
        return [
            Section("Scores", summary.scores),
            Section("Question by question", [t for t in summary.tallies if t.bars or t.histogram]),
            Section("Groups side by side", grids=[g for one in by_group for g in _grids(one)]),
            Section("Taking part", summary.taking_part),
        ]

    @cached_property
    def _summary(self) -> Summary:
        return summary_of(self.study)


def _grids(comparison: Comparison) -> list[Grid]:
    grids, arrows = [], {"higher": "↑ ", "lower": "↓ ", "": ""}
    for first in range(1, len(comparison.groups) if comparison.lines else 0, ACROSS - 1):
        places = [0, *range(first, min(first + ACROSS - 1, len(comparison.groups)))]
        rows = [[("People", ""), *((f"{comparison.groups[n].size:,}", "") for n in places)]]
        section = ""
        for line in comparison.lines:
            if line.section != section:
                rows.append([(section := line.section, "")])
            cells = (line.cells[place] for place in places)
            rows.append([(line.label, ""), *((arrows[c.lean] + c.text, c.tone) for c in cells)])
        header = ["Figure", *(comparison.groups[place].name for place in places)]
        note = "An arrow marks a figure that is clearly above or below everyone’s."
        grids.append(Grid(comparison.title, header, rows, note))
    return grids
