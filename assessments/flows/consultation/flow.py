from assessments.flows.base import Flow


class ConsultationFlow(Flow):
    pass
