from typing import Any

from django import forms

from assessments.document.values import clean_line
from assessments.flows.rating.rater_list import ListedRater, read_listing
from assessments.flows.rating.renaming import others_than
from assessments.models import Subject
from assessments.sharing.forms import ListForm
from config.files.tables import BadTable

MOST_FAULTS = 20
EXAMPLE = """Person One, Person One, self
Person One, Rater One, one@example.org, manager
Person One, two@example.org, peer"""


class RatersForm(ListForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        text = self.fields["text"]
        text.label = "Who rates whom"
        text.help_text = (
            "A line for each rating: the person rated, the rater (a name, an email address or "
            "both), and their relationship, such as self, manager, peer or direct report. You can "
            "paste columns from a spreadsheet. One headed “Language” says which of the plan’s "
            "languages each rater gets."
        )
        text.widget.attrs |= {"placeholder": EXAMPLE, "spellcheck": "false"}

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("text", "").strip():
            self.add_error("text", "Empty this box to upload a file, or add this list first.")
        else:
            super().clean()

    def read(self, text: str) -> list[ListedRater]:
        listing = read_listing(text)
        self.refuse(listing.faults)
        return listing.entries

    def refuse(self, faults: list[BadTable]) -> None:
        field = "file" if self.files.get("file") else "text"
        for fault in sorted(faults, key=lambda fault: fault.line)[:MOST_FAULTS]:
            self.add_error(field, f"Line {fault.line}: {fault}")
        if len(faults) > MOST_FAULTS:
            self.add_error(field, f"And {len(faults) - MOST_FAULTS} more after these.")


class NameForm(forms.Form):
    name = forms.CharField(max_length=120, label="Name")

    def clean_name(self) -> str:
        if not (name := " ".join(clean_line(self.cleaned_data["name"]).split())):
            raise forms.ValidationError("Give a name.")
        return name


class MergeForm(forms.Form):
    def __init__(self, subject: Subject, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.others = {str(other.pk): other for other in others_than(subject)}
        choices = [("", "Choose a name"), *((pk, other.name) for pk, other in self.others.items())]
        self.fields["into"] = forms.ChoiceField(label="The same person as", choices=choices)

    def clean_into(self) -> Subject:
        return self.others[self.cleaned_data["into"]]
