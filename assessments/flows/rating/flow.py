from assessments.flows.base import Flow


class RatingFlow(Flow):
    pass
