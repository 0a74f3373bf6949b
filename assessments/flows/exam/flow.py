from assessments.flows.base import Flow


class ExamFlow(Flow):
    pass
