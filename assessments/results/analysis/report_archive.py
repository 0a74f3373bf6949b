"""One report for every group, as a zip file that is sent while it is made."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.text import get_valid_filename

from assessments.background.tasks import Tell
from assessments.results.analysis.outsiders import FEWEST_NAMED
from assessments.results.analysis.splits import usual_split
from assessments.results.analysis.story_report import report_on
from assessments.results.analysis.study import Study, narrowed_by
from assessments.results.privacy import Withheld

NO_GROUPS = "There are no groups to report on. Add some under Groups."
LEFT_OUT = (
    "These groups have no report of their own. They have too few responses to show, or they were "
    "merged with a smaller group so that its anonymous answers cannot be found by subtracting:\n\n"
)


class _Unread(io.RawIOBase):
    """What has been written since it was last taken. It cannot seek, so zipfile never goes back."""

    pieces: tuple[bytes, ...] = ()

    def write(self, data: Any) -> int:
        self.pieces += (bytes(data),)
        return len(data)

    def take(self) -> bytes:
        taken, self.pieces = b"".join(self.pieces), ()
        return taken


def groups_to_report(study: Study) -> list[tuple[str, str]]:
    """Each one's name, and the query of the study narrowed to it."""
    if study.is_by_answer or study.refusal:
        return []
    if inside := list(study.groups.inside(study.group)):
        return [(study.groups.path(g), f"{study.query}&group={g.pk}") for g, _ in inside]
    split = usual_split(study)
    own = [p for c in study.conditions if c.facet and c.facet.id == split.key for p in c.parameters]
    others = [parameter for parameter in study.parameters if parameter not in own]
    return [
        (part.name, urlencode([*others, part.parameter]))
        for part in split.parts
        if not own or part.parameter in own
    ]


def reports_zip(study: Study, language: str, tell: Tell) -> Iterator[bytes]:
    """Raises Withheld, before any of it is sent."""
    if not (groups := groups_to_report(study)):
        raise Withheld(study.refusal or NO_GROUPS)
    return _zipped(study, groups, language, tell)


def _zipped(
    study: Study, groups: list[tuple[str, str]], language: str, tell: Tell
) -> Iterator[bytes]:
    unread, left_out = _Unread(), []
    with zipfile.ZipFile(unread, "w") as archive:
        for number, (name, query) in enumerate(groups, 1):
            narrowed = narrowed_by(study, QueryDict(query))
            if narrowed.people.size < FEWEST_NAMED:
                left_out.append(name)
            else:
                file = get_valid_filename(f"{number} {name.replace(' / ', ' - ')[:100]}.pdf")
                archive.writestr(file, report_on(narrowed, language).as_pdf())
                yield unread.take()
            tell(number, len(groups))
        if left_out:
            archive.writestr("left_out.txt", LEFT_OUT + "\n".join(left_out))
    yield unread.take()
