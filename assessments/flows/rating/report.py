"""A subject's combined report, put into words. Call it while speaking the plan's language."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from assessments.document.dimension import Dimension
from assessments.flows.rating import statements
from assessments.flows.rating.changes import change_in
from assessments.flows.rating.groups import OTHERS, TOLD_MANAGER, group_label
from assessments.flows.rating.panel import Panel
from assessments.flows.rating.pooling import ALL_OTHERS, Pool
from assessments.flows.rating.statements import Statement
from assessments.models import Round
from assessments.models.rating import SELF
from assessments.questions.base import Answers
from assessments.reports.combined import Area, Bar, CombinedReport, Ranking, ReportLine
from assessments.reports.report import Change, ChangeLine, build_report, figure_of, read_score
from assessments.scoring.result import Result, Score


def combine(panel: Panel) -> CombinedReport:
    document, rated = panel.document, statements.statements_of(panel)
    plain = replace(
        build_report(document, _result(panel, ALL_OTHERS), panel.name),
        label=" · ".join(filter(None, [_("Feedback report"), round_name(panel.round)])),
        lead=_lead(panel),
        total=_area(panel, document.total) if document.total else None,
        readings=tuple(_area(panel, dimension) for dimension in document.dimensions),
        change=_change(panel),
        answers=_own_answers(panel),
        closing="",  # it thanks the raters
    )
    return CombinedReport(
        **vars(plain),
        own=_result(panel, SELF),
        legend=(_("All others"), group_label(SELF)),
        raters=tuple((_pool_label(panel, pool), len(own)) for pool, own in panel.pools.items()),
        privacy=_privacy(panel),
        gaps=_gaps(rated) if any(s.own is not None and s.judged for s in rated) else None,
        extremes=_extremes(rated),
        comments=tuple(statements.comments_of(panel)),
    )


def round_name(of: Round | None) -> str:
    if of is None:
        return ""
    return _("Round %(number)s") % {"number": of.name} if of.name.isdecimal() else of.name


def _result(panel: Panel, relation: str) -> Result:
    def score(dimension: Dimension) -> Score:
        return panel.score(dimension, panel.share_of(dimension, relation))

    total = panel.document.total
    return Result(tuple(map(score, panel.document.dimensions)), score(total) if total else None)


def _own_answers(panel: Panel) -> Answers:
    """Without those to a question whose choices have changed since."""
    original = (panel.original or panel.document).questions
    return {
        question.id: ballot.answers[question.id]
        for ballot in panel.own
        for question in original
        if question.id in ballot.answers and statements.is_asked_alike(ballot.document, question)
    }


def _privacy(panel: Panel) -> str:
    sentences = [
        _(
            "To protect the raters, no figure rests on fewer than %(floor)s of them. "
            "Smaller groups are merged or left out, and “Not observed” does not count."
        )
        % {"floor": panel.floor}
    ]
    if any(pool.name == TOLD_MANAGER for pool in panel.pools):
        sentences.append(_("The exception is the manager, who was told so before rating."))
    if any(panel.counted_together.values()):
        sentences.append(_("So some questions are left out of some scores."))
    return " ".join(sentences)


def _lead(panel: Panel) -> str:
    if not panel.has_enough:
        return _("Too few other people gave a rating for theirs to be shown.")
    if panel.own:
        return _("The scores are what others see. Your own rating is beside them.")
    return _("What others see. There is no self-rating to compare it with.")


def _pool_label(panel: Panel, pool: Pool) -> str:
    """A merged pool is named by its groups, since “Others” would be taken for “All others”."""
    if pool.groups == (OTHERS,) and not _has_groups(panel):
        return _("All others")
    rest = pgettext("rater group", "Other relationships")
    return " + ".join(rest if group == OTHERS else group_label(group) for group in pool.groups)


def _has_groups(panel: Panel) -> bool:
    names = [pool.name for pool in panel.pools if pool.name != SELF]
    return len(names) > 1 or TOLD_MANAGER in names


def _area(panel: Panel, dimension: Dimension) -> Area:
    def bar(label: str, relation: str, kind: str) -> Bar:
        share = panel.share_of(dimension, relation)
        return Bar(label, figure_of(panel.score(dimension, share)) or "–", share, kind)

    bars = [bar(group_label(SELF), SELF, "own")] if panel.own else []
    if panel.has_enough:
        bars.append(bar(_("All others"), ALL_OTHERS, "others"))
    if _has_groups(panel):
        pools = (pool for pool in panel.pools if pool.name != SELF)
        bars += [bar(_pool_label(panel, pool), pool.name, "group") for pool in pools]
    reading = read_score(panel.score(dimension, panel.share_of(dimension)))
    if reading.share is None:
        too_few = _("Too few people rated this for their score to be shown.")
        reading = replace(reading, text=too_few if panel.has_enough else "")
    return Area(**vars(reading), bars=tuple(bars))


def _change(panel: Panel) -> Change | None:
    if panel.last is None:
        return None
    lines = []
    for dimension in panel.document.scored_dimensions:
        if (change := change_in(panel.last, panel, dimension)) is None:
            continue
        now = read_score(change.after)
        unlike = _("The questions have changed, so this is not compared with the last report.")
        line = ChangeLine(now.name, "", now.figure, unlike, "neutral")
        if change.is_like_for_like:
            way = _("Higher") if change.size > 0 else _("Lower")
            line = replace(
                line,
                before=figure_of(change.before),
                verdict=way if change.size else _("No change"),
                tone=change.tone,
                shares=(change.before.share or 0, now.share or 0),
            )
        lines.append(line)
    since = _("Since %(round)s") % {"round": round_name(panel.last.round)}
    note = _("These are the scores that others gave. With so few raters, a change may be chance.")
    return Change(since, tuple(lines), note) if lines else None


def _gaps(rated: list[Statement]) -> tuple[Ranking, ...]:
    return _rankings(
        (
            _("Hidden strengths"),
            _("Others rate these well above your own rating."),
            statements.hidden_strengths(rated),
        ),
        (
            _("Blind spots"),
            _("Others rate these well below your own rating."),
            statements.blind_spots(rated),
        ),
    )


def _extremes(rated: list[Statement]) -> tuple[Ranking, ...]:
    highest, lowest = statements.extremes(rated)
    return _rankings(
        (_("Rated highest"), _("Where others gave their best ratings."), highest),
        (_("Rated lowest"), _("Where others see the most room to grow."), lowest),
    )


def _rankings(*lists: tuple[str, str, list[Statement]]) -> tuple[Ranking, ...]:
    return tuple(
        Ranking(title, about, tuple(map(_entry, found))) for title, about, found in lists if found
    )


def _entry(statement: Statement) -> ReportLine:
    def bar(label: str, share: float, kind: str) -> Bar:
        figures = {"score": statement.figure(share), "most": statement.figure(1)}
        return Bar(label, _("%(score)s of %(most)s") % figures, share, kind)

    own = () if statement.own is None else (bar(group_label(SELF), statement.own, "own"),)
    turned = _("Scored in reverse: a high score means less of this.") if statement.turned else ""
    note = " · ".join(filter(None, [statement.area, turned]))
    return ReportLine(
        statement.text, note, (*own, bar(_("All others"), statement.others, "others"))
    )
