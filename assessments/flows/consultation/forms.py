from django import forms
from django.utils.translation import gettext as _

from assessments.document.values import clean_text
from assessments.flows.consultation.conversation import MAX_LENGTH


class MessageForm(forms.Form):
    message = forms.Field(required=False)
    seen = forms.IntegerField(min_value=0, required=False)

    def clean_message(self) -> str:
        """Measured after cleaning: a browser counts a line break as one character but sends two."""
        message = clean_text(self.cleaned_data["message"] or "")
        if not message:
            raise forms.ValidationError(_("Write a message first."))
        if len(message) > MAX_LENGTH:
            problem = _("Shorten your message to %(most)s characters or fewer.")
            raise forms.ValidationError(problem, params={"most": MAX_LENGTH})
        return message
