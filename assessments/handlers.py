"""The kinds of job that published work needs. Workers import this module to learn them."""

from assessments.flows.consultation.replying import REPLY

__all__ = ["REPLY"]
