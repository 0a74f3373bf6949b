"""Every type of block. To add one: a class, its two templates, and a line here."""

from assessments.reports.blocks import cover, personal, rated, scores, written
from assessments.reports.blocks.base import BlockType

BLOCKS: dict[str, BlockType] = {
    block_type.name: block_type
    for block_type in (
        written.Text(),
        written.Picture(),
        written.Button(),
        scores.Chart(),
        scores.Areas(),
        scores.Table(),
        rated.BlindSpots(),
        rated.Extremes(),
        rated.RatersComments(),
        rated.Raters(),
        personal.Answers(),
        personal.Steps(),
        personal.Among(),
        personal.Changed(),
        cover.Cover(),
        written.Notes(),
        written.PageBreak(),
    )
}
