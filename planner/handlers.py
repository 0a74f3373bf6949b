"""The planner's kinds of job. Workers import this module to learn them."""

from planner.build.chatbot import PASTED
from planner.build.engine import STEP
from planner.build.waiting import BUILD_LATER
from planner.conversation.suggesting import SUGGEST
from planner.deleting import DELETE, FINISH_DELETING
from planner.editor.import_adding import ADD
from planner.planning.new_plans import PLANNING
from planner.translator.jobs import TRANSLATE
from planner.uploads.expiry import EXPIRE

__all__ = [
    "ADD",
    "BUILD_LATER",
    "DELETE",
    "EXPIRE",
    "FINISH_DELETING",
    "PASTED",
    "PLANNING",
    "STEP",
    "SUGGEST",
    "TRANSLATE",
]
