from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.models import Assessment, Response
from assessments.publishing import Published, load, load_in, load_rekeyed
from assessments.scoring.result import Result, score_answers
from config.server.routes import address_of


@dataclass
class Attempt:
    """A response together with what it answers. On a cover or in a preview it is not saved."""

    assessment: Assessment
    response: Response
    published: Published
    preview: bool = False
    is_stored_later: bool = False  # by whoever made it, in one insert

    @classmethod
    def of(cls, response: Response) -> "Attempt":
        """In the plan's own language, as authors, results and other programs get it."""
        return cls(response.assessment, response, load(response.version_id))

    @classmethod
    def as_read(cls, response: Response, language: str = "") -> "Attempt":
        """In its respondent's language, or in the one given. Never show this to an author.

        Raises Http404 if its plan is being deleted.
        """
        if response.assessment.is_deleted:
            raise Http404
        published = load_in(response.version_id, language or response.language)
        return cls(response.assessment, response, published)

    @property
    def document(self) -> Document:
        return self.published.document

    @property
    def has_fixed_name(self) -> bool:
        """An exam by personal link is marked under the name that it was sent to."""
        invitation = self.response.invitation if self.document.kind.keyed else None
        return bool(invitation and invitation.name and self.response.name)

    @property
    def scoring_document(self) -> Document:
        """The document that was shown, with a later version's keys if it has been regraded."""
        shown, scored = self.published.id, self.response.scored_version_id
        if not scored or scored == shown:
            return self.document
        return load_rekeyed(shown, scored, self.document.language if self.document.offered else "")

    @cached_property
    def questions(self) -> list[Question]:
        """This person's questions and their options, in the order that they were dealt."""
        if self.response.dealt is None:
            return list(self.document.questions)
        return [
            _ordered(self.document.questions_by_id[question_id], option_ids)
            for question_id, option_ids in self.response.dealt
        ]

    def score(self) -> Result:
        response = self.response
        asked = [question.id for question in self.questions]
        return score_answers(self.scoring_document, response.answers, response.marks, set(asked))

    def url(self, name: str = "attempt", *args: object) -> str:
        return address_of(name, self.response.token, *args)


def _ordered(question: Question, option_ids: list[str]) -> Question:
    options = tuple(map(question.option, option_ids))
    return question.model_copy(update={"options": options}) if options else question
