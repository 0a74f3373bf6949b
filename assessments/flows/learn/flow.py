from assessments.flows.base import Flow


class LearnFlow(Flow):
    pass
