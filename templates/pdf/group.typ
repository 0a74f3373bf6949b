// Everyone's results together. The data comes from assessments/results/analysis/report.py.

#import "base.typ": *
#import "paging.typ": evenly
#show: pages

#let colour(tone) = if tone in ("good", "fair", "poor") { tone-colour(tone) } else if (
  tone == "quiet"
) { paper.edge } else { paper.accent_text }

#let tiles() = card(inset: 18pt, grid(
  columns: (1fr,) * if data.tiles.len() > 4 { 3 } else { data.tiles.len() },
  gutter: 18pt,
  ..data.tiles.map(tile => {
    block(below: 10pt, small(tile.label))
    display(24pt, tile.figure)
    if tile.note != "" { block(above: 9pt, small(tile.note)) }
  }),
))

#let histogram(chart) = figure(
  kind: "chart",
  supplement: none,
  numbering: none,
  alt: chart.pillars.map(pillar => pillar.bar.label + ": " + str(pillar.bar.count)).join("; "),
  {
    set text(size: 7pt, fill: paper.muted)
    grid(
      columns: (1fr,) * chart.pillars.len(),
      rows: (22mm, auto),
      align: (_, y) => if y == 0 { center + bottom } else if chart.ranged { start } else { center },
      inset: (_, y) => if y == 0 { (x: 1pt) } else { (top: 4pt) },
      stroke: (_, y) => if y == 1 { (top: hairline) },
      ..chart.pillars.map(pillar => if pillar.bar.count > 0 {
        stack(pillar.short, 3pt, ..pillar.pieces.rev().map(((tone, _, height)) => rect(
          width: 100%,
          height: height * 18mm,
          fill: colour(tone),
        )))
      }),
      ..chart.pillars.map(pillar => pillar.tick),
    )
  },
)

#let counted(one) = block(above: 8pt, breakable: false, {
  block(below: 4pt, grid(
    columns: (1fr, auto, 30pt),
    column-gutter: 5pt,
    align: (start, end + bottom, end + bottom),
    (if type(one.label) == str { shortened(one.label, 160) } else { wording(one.label) })
      + if one.note != "" { " " + small(one.note) },
    text(fill: paper.muted, one.count),
    strong(one.percent),
  ))
  bar(one.share, colour: colour(one.tone), thickness: 4.5pt)
})

#let drawn(chart, wide: false) = {
  set text(size: 0.86em)
  set par(leading: 0.55em)
  block(below: 10pt, sticky: true, text(size: 1.1em, bold(wording(chart.title))))
  if chart.caption != () { block(above: 0pt, below: 9pt, sticky: true, small(wording(chart.caption))) }
  for tile in chart.figures {
    box(inset: (y: 3pt), text(font: heading-font, weight: theme.weight, size: 17pt, tile.figure) + " " + small(
      (tile.label, tile.note).filter(part => part != "").join(", "),
    ))
    h(10pt, weak: true)
  }
  if chart.pillars != () { block(above: 8pt, below: 13pt, histogram(chart)) }
  if wide {
    grid(columns: (1fr, 1fr), column-gutter: 22pt, row-gutter: 7pt, align: bottom, ..chart.bars.map(counted))
  } else { chart.bars.map(counted).join() }
  if chart.note != "" { block(above: 9pt, small(chart.note)) }
}

// Two charts share a row, unless one is long. Then each has the whole width, with two bars to a line.
#let charted(charts) = charts.chunks(2).map(pair => {
  if pair.any(chart => chart.bars.len() > 12) { return pair.map(drawn.with(wide: true)) }
  block(breakable: false, grid(
    columns: (1fr, 1fr),
    column-gutter: 22pt,
    inset: (top: 12pt),
    stroke: (x, _) => if x < pair.len() { (top: hairline) },
    ..pair.map(drawn),
  ))
}).flatten()

#let tabled(given) = {
  if given.title != "" { heading(level: 2, shortened(given.title, 200)) }
  set text(size: 0.84em)
  set par(leading: 0.55em)
  let across = given.header.len()
  table(
    columns: (calc.max(8 - across, 2) * 1fr, ..(1fr,) * (across - 1)),
    align: (x, _) => horizon + if x == 0 { start } else { center },
    inset: (x, _) => (y: 6pt, left: if x == 0 { 0pt } else { 3pt }, right: 3pt),
    stroke: (x: none, y: hairline),
    table.header(..given.header.map(name => strong(shortened(name, 60)))),
    ..given.rows.map(row => if row.len() == 1 {
      table.cell(colspan: across, inset: (top: 13pt, left: 0pt), strong(row.first().first()))
    } else {
      row.map(((words, tone)) => table.cell(
        fill: if tone != "" { tint(colour(tone), 18%) },
        shortened(words, 200),
      ))
    }).flatten(),
  )
  if given.note != "" { block(above: 9pt, small(given.note)) }
}

#cover(above: data.words.report, facts: data.facts)

#evenly({
  (heading(level: 1, data.words.glance) + tiles() + if data.note != "" { small(data.note) },)
  for section in data.sections {
    let pieces = charted(section.charts) + section.grids.map(tabled)
    (heading(level: 1, section.title) + pieces.at(0, default: none), ..pieces.slice(calc.min(pieces.len(), 1)))
  }
})
