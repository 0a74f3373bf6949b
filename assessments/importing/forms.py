from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from assessments.document.document import Document
from assessments.results.answerfile import Choices
from assessments.results.reading.archives import answers_text
from assessments.results.reading.codes import READINGS
from assessments.results.reading.headings import table_of
from assessments.results.reading.moments import ORDERS
from config.files.tables import ANY_TABLE, BadTable
from config.files.text import MAX_BYTES, UnreadableFile

ANSWERS = replace(ANY_TABLE, name="A file of answers", rows=10_000, columns=1000, cells=4_000_000)


class AnswersForm(forms.Form):
    """A valid one has the file's `text`."""

    file = forms.FileField(
        label="The file, as you downloaded it",
        help_text="CSV, Excel, or a zip of one, with a row for each person.",
    )

    def __init__(self, document: Document, *args: Any) -> None:
        super().__init__(*args)
        self.document = document

    def clean_file(self) -> object:
        upload = self.cleaned_data["file"]
        try:
            self.text = answers_text(upload.read(MAX_BYTES + 1), ANSWERS).replace("\0", "")
            table = table_of(self.document, self.text, ANSWERS)
        except UnreadableFile as bad:
            raise forms.ValidationError(str(bad)) from None
        except BadTable as bad:
            raise forms.ValidationError(f"Line {bad.line}: {bad}") from None
        if not table.rows:
            raise forms.ValidationError("This file has headings, but nobody’s answers.")
        return upload


def choices_in(posted: QueryDict) -> Choices:
    """What the review page says of a file."""
    codes, dates = posted.get("codes", ""), posted.get("dates", "")
    return Choices(
        columns=dict(enumerate(posted.getlist("column"))),
        codes=codes if codes in READINGS else "",
        dates=dates if dates in ORDERS else "",
        unfinished="unfinished" in posted,
    )
