// A group's report. The data comes from assessments/results/analysis/story_report.py.

#import "base.typ": *
#import "charts.typ": along
#import "paging.typ": attached, evenly
#show: pages

#let words = data.words
#let colour(tone) = if tone == "quiet" { tint(paper.edge, 60%) } else if tone == "" { paper.accent_text } else { tone-colour(tone) }
#let tiny(body) = text(size: 7.5pt, fill: paper.muted, body)
#let number(body) = text(dir: ltr, body)
#let arrow(gap) = if gap != none and gap.tone != "" { if gap.is_up { "↑ " } else { "↓ " } }
#let moved(gap) = if gap == none { "–" } else if gap.tone == "" { text(fill: paper.muted, number(gap.text)) } else {
  box(outset: (x: 4pt, y: 3pt), radius: radius, fill: tint(colour(gap.tone), 20%), strong(number(arrow(gap) + gap.text)))
}
// A short section stays in one piece, with its heading.
#let section(title, body, whole: true) = block(above: 30pt, breakable: not whole, {
  block(below: 16pt, sticky: true, heading(level: 1, text(size: 19pt, title)))
  body
})

#let findings() = grid(
  columns: (1fr, 1fr),
  gutter: 10pt,
  inset: 13pt,
  ..data.findings.enumerate().map(((place, one)) => grid.cell(
    colspan: if calc.even(place) and place == data.findings.len() - 1 { 2 } else { 1 },
    fill: tint(colour(one.tone), 8%),
    stroke: (top: 2.5pt + colour(one.tone)),
    {
      set par(leading: 0.55em)
      block(below: 8pt, small(one.kind))
      block(below: 10pt, strong(shortened(one.subject, 140)))
      if one.figure != "" { block(below: 10pt, box(display(24pt, number(one.figure))) + " " + one.unit) }
      text(size: 8.5pt, fill: paper.muted, (one.detail, one.sureness).join(" "))
    },
  )),
)

#let on-scale(one) = pdf.artifact(block(width: 100%, height: 13pt, {
  along(0%, rect(width: 100%, height: 4pt, radius: radius, fill: tint(paper.edge, 30%)))
  if one.band != none {
    along(one.band.first() * 100%, rect(width: one.band.last() * 100%, height: 9pt, radius: 2pt, fill: tint(paper.accent_text, 35%)))
  }
  if one.overall != none { along(one.overall.place * 100%, rect(width: 1.2pt, height: 13pt, fill: paper.text)) }
  along(one.place * 100% - 3.5pt, circle(radius: 3.5pt, fill: paper.accent_text))
}))

#let diverging(one) = pdf.artifact(block(width: 100%, height: 13pt, {
  for (tone, from, width) in one.pieces { along(from * 100%, rect(width: width * 100%, height: 9pt, fill: colour(tone))) }
  along(one.axis * 100%, rect(width: 0.5pt, height: 13pt, fill: paper.text))
}))

#let standings(lines, drawn, key: none, units: false) = {
  let beside = lines.any(one => one.overall != none)
  let changed = lines.any(one => one.change != none)
  set text(size: 0.88em)
  set par(leading: 0.5em)
  table(
    columns: (5fr, 3fr, auto) + (16mm,) * (int(beside) + int(changed)),
    align: (x, _) => horizon + if x == 0 { start } else { end },
    inset: (x, _) => (y: 6pt, left: if x == 0 and not mirrored { 0pt } else { 5pt }, right: 5pt),
    stroke: (x: none, y: hairline, top: none),
    table.header(
      table.cell(colspan: 3, align: start, key),
      ..if beside { (tiny(words.overall),) },
      ..if changed { (tiny(data.since),) },
    ),
    ..lines.map(one => (
      wording(one.label) + if one.note != "" { linebreak() + tiny(shortened(one.note, 90)) },
      drawn(one),
      strong(number(one.text)) + if units { " " + small(one.unit) } + linebreak() + tiny(one.likely),
      ..if beside { (if one.overall == none { "–" } else { number(one.overall.text) },) },
      ..if changed { (moved(one.change),) },
    )).flatten(),
  )
}

#let legend() = for tone in ("poor", "quiet", "good").filter(tone => words.at(tone) != "") {
  box(pdf.artifact(square(size: 6pt, fill: colour(tone)))) + " " + tiny(words.at(tone)) + h(9pt)
}

#let heat(given) = {
  set text(size: 0.84em)
  set par(leading: 0.5em)
  table(
    columns: (38mm, ..(1fr,) * given.header.len()),
    align: (x, y) => (if y == 0 { bottom } else { horizon }) + if x == 0 { start } else { center },
    inset: (x: 3pt, y: 6pt),
    stroke: 2pt + white,
    table.header([], ..given.header.map(label => text(size: 0.9em, bold(wording(label))))),
    ..given.rows.map(row => (
      h(row.depth * 8pt) + shortened(row.name, 60) + " " + tiny(row.size),
      ..row.cells.map(cell => if cell == none { "–" } else {
        table.cell(
          fill: if cell.shade == 0 { tint(paper.edge, 12%) } else { tint(colour(cell.tone), (16%, 34%, 58%).at(cell.shade - 1)) },
          number(arrow(cell.gap) + cell.text),
        )
      }),
    )).flatten(),
  )
}

#let over-time(series) = block(breakable: false, {
  grid(columns: (1fr, auto), strong(shortened(series.label, 60)), small(moved(series.change)))
  let across(x) = (if mirrored { 1 - x } else { x }) * 100%
  pdf.artifact(block(width: 100%, height: 18mm, above: 10pt, below: 8pt, {
    for (x, _, high, low) in series.points {
      place(top + left, line(start: (across(x), high * 100%), end: (across(x), low * 100%), stroke: (thickness: 6pt, paint: tint(paper.accent_text, 20%), cap: "round")))
    }
    for (one, next) in series.points.windows(2) {
      place(top + left, line(start: (across(one.at(0)), one.at(1) * 100%), end: (across(next.at(0)), next.at(1) * 100%), stroke: 1.3pt + paper.accent_text))
    }
    for (x, y, ..) in series.points {
      place(top + left, dx: across(x) - 2.5pt, dy: y * 100% - 2.5pt, circle(radius: 2.5pt, fill: paper.accent_text))
    }
  }))
  set par(leading: 0.45em)
  grid(
    columns: (1fr,) * series.rounds.len(),
    align: center,
    inset: (top: 5pt),
    stroke: (top: hairline),
    ..series.rounds.map(((name, figure)) => text(size: 8.5pt, strong(number(figure))) + linebreak() + tiny(shortened(name, 24))),
  )
})

#let step(place, one) = block(above: 16pt, breakable: false, grid(
  columns: (26pt, 1fr),
  display(20pt, fill: paper.accent_text, if one.is_numbered { "•" } else { str(place + 1) }),
  {
    block(below: 8pt, text(size: 1.1em, bold(wording(one.label))))
    small((number(one.text) + " " + one.unit, one.level).filter(part => part != "").join(" · "))
    if one.weakest != none {
      block(above: 9pt, small(words.weakest + ": ") + wording(one.weakest.label) + " " + small("(" + one.weakest.text + " " + one.weakest.unit + ")"))
    }
    if one.advice != () { block(above: 9pt, below: 7pt, small(words.advised + ":")) + prose(one.advice) }
  },
))

#let answers(chart) = {
  set text(size: 0.86em)
  set par(leading: 0.55em)
  block(below: 10pt, sticky: true, bold(wording(chart.title)))
  if chart.figure != none { box(display(20pt, number(chart.figure.first()))) + " " + small(chart.figure.last()) }
  for one in chart.bars {
    block(above: 7pt, breakable: false, {
      block(below: 4pt, grid(columns: (1fr, 30pt), align: (start, end + bottom), wording(one.label), strong(number(one.percent))))
      bar(if one.share > 0 { one.share }, colour: colour(one.tone), thickness: 4pt)
    })
  }
}

// The first row is kept with the heading, and the others break between rows.
#let in-pairs(title, things, drawn) = things.chunks(2).enumerate().map(((place, pair)) => {
  let row = grid(columns: (1fr,) * calc.min(things.len(), 2), column-gutter: 24pt, ..pair.map(drawn))
  let long = pair.any(thing => thing.at("bars", default: ()).len() > 12)
  if place == 0 { section(title, row, whole: not long) } else { block(breakable: long, row) }
})

#if data.name == "" { cover(above: words.report, facts: data.facts) } else {
  cover(name: data.name, above: words.report + " · " + shortened(words.title, 120), facts: data.facts)
}

#evenly({
  if data.findings != () { (section(words.found, findings()),) }
  if data.areas != () { (section(words.figures, standings(data.areas, on-scale, units: true), whole: data.areas.len() < 7),) }
  for (place, one) in data.steps.enumerate() {
    (if place == 0 { section(words.steps, block(words.how) + step(place, one)) } else { attached(step(place, one)) },)
  }
  in-pairs(words.trend, data.trend, over-time)
  if data.heat != () {
    (section(words.groups, whole: data.heat.len() * data.heat.first().rows.len() < 10, {
      block(sticky: true, small(words.shades))
      for one in data.heat { block(width: 100%, breakable: one.rows.len() >= 10, heat(one)) }
    }),)
  }
  if data.questions != () {
    (section(words.questions, standings(data.questions, diverging, key: legend()), whole: data.questions.len() < 5),)
  }
  in-pairs(words.more, data.charts, answers)
  (block(breakable: false, block(below: 8pt, small(strong(words.about))) + small(data.notes.join(" "))),)
})
