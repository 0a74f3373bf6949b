"""What differs between plan types at run time. Views ask the flow, never the type's name."""

from functools import cache
from typing import TYPE_CHECKING

from django.utils.module_loading import import_string

from assessments.document.document import Document
from assessments.models import Assessment
from assessments.publishing import live_document

if TYPE_CHECKING:
    from assessments.flows.base import Flow

# By name, since flows build on the views and pages that ask for them.
FLOWS = {
    "assessment": "assessments.flows.base.Flow",
    "consultation": "assessments.flows.consultation.flow.ConsultationFlow",
    "report": "assessments.flows.rating.flow.RatingFlow",
    "exam": "assessments.flows.exam.flow.ExamFlow",
    "survey": "assessments.flows.survey.SurveyFlow",
    "learn": "assessments.flows.learn.flow.LearnFlow",
}


def flow_for(document: Document) -> "Flow":
    return flow_named(document.plan_type)


def live_flow(assessment: Assessment) -> "Flow":
    document = live_document(assessment)
    return flow_for(document) if document else flow_named("assessment")


@cache
def flow_named(plan_type: str) -> "Flow":
    flow: Flow = import_string(FLOWS[plan_type])()
    return flow
