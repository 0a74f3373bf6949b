"""What the commands that read a plan file share."""

from dataclasses import replace
from pathlib import Path

from assessments.pictures import MAX_BYTES, BadPicture, data_uri, read_picture
from config.management import base
from planner.assemble import assemble
from planner.checks.findings import Finding
from planner.draft.draft import Draft
from planner.draft.images import map_images
from planner.planfile.reader import Reading, read_plan
from planner.publishing import check_translations


class PlanFileCommand(base.Command):
    def read_plan_file(self, path: str) -> Reading:
        """Pictures that the file names by path are read from its folder."""
        text = self.read_text(path)
        reading = read_plan(text)
        if reading.draft is None:
            return reading

        def inline(src: str) -> str:
            try:
                uri = src if src.startswith("data:") else _read_beside(path, src)
                read_picture(uri)
            except (OSError, ValueError) as error:
                why = error if isinstance(error, BadPicture) else f"Cannot open the picture {src}."
                line = text.count("\n", 0, max(text.find(src[:60]), 0)) + 1
                reading.in_file.append(Finding("error", "plan", str(why), line=line))
                return src
            return uri

        return replace(reading, draft=map_images(reading.draft, inline))

    def sound_draft(self, path: str, *, tell_gaps: bool = False) -> Draft:
        """Prints any warnings, and exits at any error."""
        reading = self.read_plan_file(path)
        for finding in reading.findings:
            if tell_gaps or finding.severity != "gap":
                self.tell(finding.for_file(path))
        if reading.draft is None or reading.errors:
            self.fail()
        if reading.draft.translations:
            for finding in check_translations(reading.draft, assemble(reading.draft)):
                self.tell(reading.with_line(finding).for_file(path))
        return reading.draft


def _read_beside(path: str, name: str) -> str:
    with (Path(path).parent / name).open("rb") as file:
        return data_uri(file.read(MAX_BYTES + 1))
