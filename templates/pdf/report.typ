// One person's report. The data comes from assessments/reports/pdf.py.

#import "base.typ": *
#let (labels, total, readings, profiles) = data
#show: pages.with(footer: (data.person, look.title).filter(part => part != "").join(" · "))

#let figure-of(reading) = if reading.figure == "" { labels.void } else { reading.figure }

#let score-card(reading, name: none) = card({
  if name != none { kicker(name, fill: paper.muted) }
  block(below: 16pt, grid(
    columns: (auto, 1fr),
    column-gutter: 18pt,
    align: (start + horizon, end + horizon),
    display(if reading.figure == "" { 15pt } else { 28pt }, figure-of(reading)),
    if reading.level != "" { pill(reading.level, tone: reading.tone) },
  ))
  if reading.share != none {
    gauge(reading.segments, reading.share, alt: reading.alt)
    if reading.direction != "" { block(above: 13pt, small(reading.direction)) }
  } else { prose(reading.text) }
})

#let meaning(reading, headed: true) = {
  if reading.share != none and reading.text != () {
    if headed { heading(level: 2, labels.meaning) }
    prose(reading.text)
  }
  if reading.advice != () {
    heading(level: 2, labels.steps)
    prose(reading.advice)
  }
  button-link(reading.action)
}

#let at-a-glance() = {
  let levelled = readings.any(reading => reading.level != "")
  let cells(reading) = (
    text(weight: "semibold", reading.name),
    gauge(reading.segments, reading.share, alt: reading.alt, named: false, thickness: 6pt),
    ..if levelled { (reading.level,) },
    text(fill: paper.muted, figure-of(reading)),
  )
  set text(size: 0.93em)
  set par(leading: 0.55em)
  table(
    columns: if levelled { (1fr, 1.2fr, 1fr, auto) } else { (1fr, 2fr, auto) },
    align: (x, _) => horizon + if x == 2 + int(levelled) { end } else { start },
    inset: (x, _) => {
      let gap = if x > 0 { 14pt } else { 0pt }
      (y: 8.5pt, left: if mirrored { 0pt } else { gap }, right: if mirrored { gap } else { 0pt })
    },
    stroke: (y: hairline),
    ..readings.map(cells).flatten(),
  )
}

#let overview() = if readings.len() > 1 {
  block(breakable: readings.len() > 12 or readings.any(r => (r.name + r.level).len() > 90), above: 24pt, {
    heading(level: 2, labels.glance)
    if data.radar != none {
      radar(data.radar, alt: data.radar_alt, width: 150mm, height: if total == none { 84mm } else { 62mm })
      block(above: 8pt, below: 14pt, width: 100%, align(center, small(data.radar.caption)))
    }
    at-a-glance()
  })
}

// Ruled lines take whatever room is left, if there is enough to write in.
#let notes() = block(height: 1fr, width: 100%, above: 0pt, below: 0pt, layout(size => {
  let lines = calc.min(int((size.height - 62pt) / 26pt), 7)
  if lines >= 2 {
    align(bottom, pdf.artifact({
      kicker(labels.notes, fill: paper.muted)
      grid(columns: 1fr, rows: (26pt,) * lines, stroke: (bottom: hairline))
      v(8pt)
    }))
  }
}))

#let area(reading) = {
  block(breakable: false, sticky: reading.full, above: 34pt, width: 100%, {
    if readings.len() > 1 { kicker(reading.place) }
    block(above: 0pt, heading(level: 1, reading.name))
    if reading.measures != "" { block(above: 14pt, text(size: 1.12em, fill: paper.muted, reading.measures)) }
    score-card(reading)
    if not reading.full { meaning(reading, headed: false) }
  })
  if reading.full { meaning(reading) }
}

#let ending() = {
  if data.closing != () {
    heading(level: 2, labels.closing)
    prose(data.closing)
  }
  if data.caution != "" { block(above: 20pt, breakable: false, callout(data.caution)) }
}

#cover(
  above: labels.report,
  facts: ((labels.person, data.person), (labels.day, data.day)),
  art: if data.radar != none {
    box(radar(data.radar, width: 105mm, height: 105mm, colours: screen, labelled: false))
  },
)

#kicker(labels.summary)
#block(above: 0pt, heading(level: 1, data.headline))
#if data.lead != "" { block(above: 14pt, text(size: 1.25em, fill: paper.muted, data.lead)) }
#for alert in data.alerts { callout(prose(alert), title: labels.alert, tone: "poor") }

#for profile in profiles {
  if profiles.len() > 1 { heading(level: 2, profile.title) } else { v(6pt) }
  picture(profile.image, width: 166mm, height: 62mm, alt: profile.title)
  prose(profile.text)
  button-link(profile.action)
}

#if total != none {
  score-card(total, name: total.name)
  meaning(total, headed: false)
}
#overview()

#for (index, reading) in data.areas.enumerate() {
  if reading.full or (index == 0 and readings.len() > 1) { pagebreak(weak: true) }
  area(reading)
  let next = data.areas.at(index + 1, default: none)
  if next == none { ending() }
  if reading.full and (next == none or next.full) { notes() }
}
#if data.areas == () { ending() }
