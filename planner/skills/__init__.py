"""The registry of skills. To add one: a folder, a line here, and its place in the matrix."""

from planner.skills.base import Skill
from planner.skills.connect import ConnectSkill
from planner.skills.expert import ExpertSkill
from planner.skills.form import FormSkill
from planner.skills.report import ReportSkill
from planner.skills.scale import ScaleSkill
from planner.skills.share import ShareSkill

SKILLS: dict[str, Skill] = {
    skill.name: skill
    for skill in (
        FormSkill(),
        ScaleSkill(),
        ConnectSkill(),
        ReportSkill(),
        ExpertSkill(),
        ShareSkill(),
    )
}
