"""Everyone together, as the results page and the group report both show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from assessments.results.analysis.charts import Chart, Tile
from assessments.results.analysis.facets import Facet
from assessments.results.analysis.progress import Funnel, funnel_of, time_bars, time_tile, times_of
from assessments.results.analysis.scores import mark_tiles, spreads_of
from assessments.results.analysis.study import Study
from assessments.results.analysis.table import ALERTED
from assessments.results.analysis.tallies import Tally, former_tallies, tallies_of


@dataclass(frozen=True)
class Summary:
    tiles: Sequence[Tile]
    scores: Sequence[Chart]
    tallies: Sequence[Tally]
    taking_part: Sequence[Chart]
    funnel: Funnel | None
    former: Sequence[Tally] = ()  # questions that are no longer asked
    withheld: Sequence[Facet] = ()  # grouping questions that have no tally


def summary_of(study: Study) -> Summary:
    # Those who have not finished belong to no group yet, and will be counted in the open round.
    is_open = study.round is None or study.round.number == study.assessment.round
    funnel, size = funnel_of(study) if is_open and not study.group else None, study.people.size
    taking_part = []
    if funnel and funnel.unfinished:
        taking_part.append(Chart("How far people get", bars=funnel.stages))
        caption = f"Of the {funnel.unfinished:,} who have not finished"
        taking_part += [Chart("Where people stop", caption, bars=funnel.stops)] * bool(funnel.stops)
    if not size:
        return Summary([], [], [], taking_part, funnel)
    whole = f"of {study.in_round:,} in all" if study.conditions else ""
    tiles = [Tile("Responses", f"{size:,}", whole), *mark_tiles(study)]
    tallies = tallies_of(study)
    promoters = [tally.promoter_score for tally in tallies if tally.promoter_score]
    tiles += [Tile("Net promoter score", score, "from −100 to 100") for score in promoters[:1]]
    tiles += [funnel.tile] if funnel else []
    # Someone who watches one person answer knows how long they took.
    if len(times_of(study)) >= (study.fewest_of_a_group if study.anonymous else 1):
        tiles.append(time_tile(study))
        caption = "From opening it to sending it"
        taking_part.append(Chart("Time taken", caption, bars=time_bars(study)))
    if alerted := int(study.people.integers(ALERTED).sum()):
        tiles.append(
            Tile("Help message", f"{alerted:,}", f"{'was' if alerted == 1 else 'were'} shown one")
        )
    tallied = {tally.facet.id for tally in tallies}
    withheld = [one for one in study.facets.values() if study.guards(one) and one.id not in tallied]
    former = former_tallies(study)
    return Summary(tiles, spreads_of(study), tallies, taking_part, funnel, former, withheld)
