"""The planner's kinds of job. Workers import this module to learn them."""

from planner.build.engine import STEP
from planner.planning.starting import PLANNING

__all__ = ["PLANNING", "STEP"]
