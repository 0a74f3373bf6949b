from typing import Any

from django import forms

from assessments.sharing.people import LIST, read_people
from config.files.office import table_text
from config.files.tables import BadTable
from config.files.text import MAX_BYTES, UnreadableFile


class ListForm(forms.Form):
    """A list that is pasted or uploaded. `read` makes `entries` of its text."""

    text = forms.CharField(
        label="People",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One to a line: a name, an email address, or both. For a timed exam, add a "
        "comma and any extra minutes. You can paste columns from a spreadsheet. One headed "
        "“Student ID” or “ID number” goes into an exam’s gradebook. Columns headed “Firm”, "
        "“Department”, “Team” or “Class” put people in groups, and “Language” says which of the "
        "plan’s languages each person gets.",
    )
    file = forms.FileField(label="Or upload a CSV or Excel file", required=False)

    def read(self, text: str) -> list[Any]:
        return read_people(text)

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        typed = self.cleaned_data.get("text", "").encode()
        try:
            data = upload.read(MAX_BYTES + 1) if upload else typed
            self.entries = self.read(table_text(data, LIST))
        except BadTable as bad:
            self.add_error("file" if upload else "text", f"Line {bad.line}: {bad}")
        except UnreadableFile as bad:
            self.add_error("file", str(bad))
        else:
            if not self.entries and not self.errors:
                self.add_error("text", "There is nobody in this list.")
