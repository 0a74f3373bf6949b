// What the blocks of a personal report share.

#import "base.typ": *
#import "paging.typ": attached, twinned
#let labels = data.labels

#let figure-of(reading) = if reading.figure == "" { labels.void } else { reading.figure }

#let head(part) = {
  if part.title != "" { heading(level: 2, part.title) }
  prose(part.text)
}

// The block's heading goes with its first piece, so that it is never left behind.
#let headed(part, pieces) = (head(part) + pieces.first(), ..pieces.slice(1))

#let dial(score, size) = block(width: size, height: size, {
  let (colour, thickness) = (tone-colour(score.tone), size * 0.075)
  let reach = (size - thickness) / 2
  let at(share) = (size / 2 + reach * calc.sin(share * 360deg), size / 2 - reach * calc.cos(share * 360deg))
  pdf.artifact({
    place(center + horizon, circle(radius: reach, stroke: thickness + tint(colour, 18%)))
    if score.share > 0 {
      place(top + left, curve(
        stroke: (paint: colour, thickness: thickness, cap: "round", join: "round"),
        curve.move(at(0)),
        ..range(1, 73).map(step => curve.line(at(score.share * step / 72))),
      ))
    }
  })
  let beside(words) = if words != "" { text(size: calc.max(size * 0.085, 8pt), fill: paper.muted, words) }
  let large = display(size * calc.min(0.3, 1.08 / score.number.clusters().len()), score.number)
  let lines = (beside(score.before), large, beside(score.after)).filter(line => line != none)
  align(center + horizon, stack(spacing: size * 0.06, ..lines))
})

#let dials(scores) = {
  let across = if scores.len() <= 4 { scores.len() } else { 3 }
  let size = calc.min(text-width / across - 8mm, 42mm)
  grid(columns: (1fr,) * across, align: center, row-gutter: 18pt, column-gutter: 8pt, ..scores.map(score => {
    block(below: 10pt, dial(score, size))
    block(below: 7pt, strong(score.name))
    small(score.level)
  }))
}

#let quoted(quotes, across: 1) = if quotes != () {
  set text(size: 0.93em)
  set par(leading: 0.6em)
  let side = if mirrored { "right" } else { "left" }
  block(above: 14pt, grid(columns: (1fr,) * across, gutter: 14pt, ..quotes.map(quote => block(
    inset: ((side): 10pt, y: 2pt),
    stroke: ((side): 2pt + tone-colour(quote.tone)),
    {
      if quote.label != "" { block(below: 7pt, small(quote.label)) }
      block(above: 0pt, below: 7pt, wording(quote.question))
      block(above: 0pt, bold(wording(quote.answer)))
    },
  ))))
}

#let advice(reading) = if reading.advice != () or reading.action != none {
  if reading.advice != () {
    set list(marker: box(width: 0.8em, height: 0.8em, radius: radius / 4, stroke: 0.9pt + paper.edge))
    set par(leading: 0.6em)
    set list(spacing: 0.95em)
    card(inset: 13pt, breakable: true, kicker(labels.steps) + prose(reading.advice))
  }
  button-link(reading.action)
}

// A subject's own rating, all others' and each group's.
#let versus(bars, names) = {
  set text(size: 0.9em)
  set par(leading: 0.4em)
  let colours = (own: paper.muted, others: paper.accent_text, group: tint(paper.accent_text, 55%))
  let cells(one) = {
    let words = text.with(
      weight: if one.kind == "others" { "semibold" } else { "regular" },
      fill: if one.kind == "group" { paper.muted } else { paper.text },
    )
    (words(one.label), bar(one.share, colour: colours.at(one.kind), thickness: 6pt), words(one.figure))
  }
  grid(
    columns: (names, 1fr, 17mm),
    column-gutter: 8pt,
    row-gutter: 7pt,
    align: (start + horizon, horizon, end + horizon),
    ..bars.map(cells).flatten(),
  )
}

// A rating's area has its advice beside its bars, so that the two are never parted.
#let compared(reading) = {
  let names = if reading.bars.any(one => one.kind == "group") { 31mm } else { 21mm }
  let words = versus(reading.bars, names) + block(above: 12pt, prose(reading.text))
  let steps = advice(reading)
  set text(size: 0.95em)
  set par(leading: 0.62em)
  if steps == none { words } else { grid(columns: (1.15fr, 1fr), column-gutter: 16pt, words, steps) }
}

#let scored(reading, level, figured) = {
  block(sticky: true, below: 12pt, grid(
    columns: (1fr, auto, auto),
    column-gutter: 12pt,
    align: horizon,
    {
      show heading: it => display(14pt, it.body)
      heading(level: level, reading.name)
      let about = (reading.measures, if reading.share == none { "" } else { reading.direction })
      block(above: 8pt, par(leading: 0.5em, small(about.filter(part => part != "").join(linebreak()))))
    },
    if (figured or data.is_marked) and reading.level != "" { pill(reading.level, tone: reading.tone) },
    if figured { display(if reading.share == none { 13pt } else { 22pt }, figure-of(reading)) },
  ))
  if "bars" in reading { compared(reading) } else {
    if reading.share != none {
      gauge(reading.segments, reading.share, alt: reading.alt, thickness: 8pt)
    }
    if reading.text != () { block(above: 14pt, prose(reading.text)) }
  }
}

// An area's pieces. Its quotes stand beside its advice, where it has both.
#let in-full(reading, quotes, level: 3, figured: true) = (
  scored(reading, level, figured),
  ..if "bars" in reading { (attached(quoted(quotes, across: 2)),) } else if quotes != () and reading.advice != () {
    (attached(grid(columns: (1fr, 1.3fr), column-gutter: 16pt, quoted(quotes), text(size: 0.95em, advice(reading)))),)
  } else { (attached(quoted(quotes, across: calc.clamp(quotes.len(), 1, 2))), attached(advice(reading))) },
)

// Rows with rules between them.
#let ruled(columns: (), padding: 8.5pt, ..cells) = {
  set text(size: 0.93em)
  set par(leading: 0.55em)
  let inset(x, _) = (y: padding, (if mirrored { "right" } else { "left" }): if x > 0 { 14pt } else { 0pt }, rest: 0pt)
  table(columns: columns, align: start + horizon, inset: inset, stroke: (x: none, top: none, bottom: hairline), ..cells)
}
