// An exam to sit on paper, or its key. The data comes from assessments/flows/exam/printing.py.

#import "base.typ": *
#let (labels, is_key) = data
#show: pages.with(footer: if is_key { labels.key + " · " + look.title } else { look.title })

#let edge = 0.8pt + paper.edge
#let letter(place) = numbering("A", place + 1)
#let ruled(count, width: 100%) = pdf.artifact(block(above: 4pt, width: width, grid(
  columns: 1fr,
  rows: (26pt,) * count,
  stroke: (bottom: edge),
)))

// A filled box, not a coloured one, so that the key survives a photocopier.
#let answer-box(body: none, round: false, filled: false, size: 15pt) = box(
  width: size,
  height: size,
  radius: if round { 50% } else { 2pt },
  stroke: edge,
  fill: if filled { paper.text },
  align(center + horizon, text(size: 0.8em, fill: if filled { white } else { paper.text }, body)),
)

#let beside(pairs) = grid(
  columns: (auto, 1fr),
  column-gutter: 9pt,
  row-gutter: 7pt,
  align: start + horizon,
  ..pairs.flatten(),
)

#let options(question, round: true) = {
  let pairs = question.options.enumerate().map(((place, option)) => (
    answer-box(body: letter(place), round: round, filled: option.right),
    if option.right [#strong(option.text) #h(6pt) #small(labels.answer)] else { option.text },
  ))
  let other = (answer-box(round: round), [#labels.other #box(width: 1fr, stroke: (bottom: edge))])
  beside(if question.other { (..pairs, other) } else { pairs })
}

#let matching(question) = grid(
  columns: (1fr, 1fr),
  column-gutter: 18pt,
  beside(question.rows.map(row => {
    let known = row.match != none
    (answer-box(body: if known { letter(row.match) }, filled: known, size: 19pt), row.text)
  })),
  {
    set grid(inset: (y: 2pt))
    beside(question.options.enumerate().map(((place, o)) => (strong(letter(place)), o.text)))
  },
)

#let matrix(question) = table(
  columns: (3fr, ..(1fr,) * question.options.len()),
  align: (x, _) => horizon + if x == 0 { start } else { center },
  stroke: (x: none, y: hairline),
  table.header([], ..question.options.map(option => small(option.text))),
  ..question.rows.map(row => (row.text, question.options.map(_ => answer-box(round: true)))).flatten(),
)

#let rating(question) = {
  range(11).map(step => answer-box(body: str(step), round: true, size: 22pt)).join(h(7pt))
  let ends = ("0", "10").zip(question.ends).filter(((_, words)) => words != "")
  if ends != () { block(small(ends.map(pair => pair.join(" = ")).join(" · "))) }
}

#let room-to-answer(question) = {
  let form = question.form
  if form in ("choice", "dropdown") { options(question) }
  if form == "checkboxes" { options(question, round: false) }
  if form == "ranking" { beside(question.options.map(o => (answer-box(size: 19pt), o.text))) }
  if form == "matching" { matching(question) }
  if form == "matrix" { matrix(question) }
  if form == "rating" { rating(question) }
  if not is_key and form in ("input", "card") { ruled(1, width: 70%) }
  if not is_key and form == "textarea" { ruled(9) }
}

#let asked(number, question) = grid(
  columns: (24pt, 1fr),
  strong(str(number)),
  {
    grid(
      columns: (1fr, auto),
      column-gutter: 14pt,
      text(weight: "semibold", question.text),
      small(question.points),
    )
    for note in question.notes { block(above: 8pt, small(note)) }
    picture(question.image, height: 60mm)
    block(above: 11pt, width: 100%, room-to-answer(question))
    if question.key != "" { block(above: 0pt)[#small(labels.answer) #h(6pt) #strong(question.key)] }
    if question.explanation != () {
      block(above: 11pt, width: 100%, inset: 9pt, radius: radius, fill: wash, prose(question.explanation))
    }
  },
)

#logo(height: 12mm)
#if is_key { kicker(labels.key) }
#heading(level: 1, look.title)
#block(text(fill: paper.muted, data.facts.join(" · ")))
#if not is_key {
  block(above: 14pt, below: 20pt, grid(
    columns: (2fr, 1fr),
    column-gutter: 18pt,
    ..(labels.name, labels.day).map(label => ruled(1) + block(above: 5pt, small(label))),
  ))
  prose(data.intro)
}

#for (index, question) in data.questions.enumerate() {
  let before = if index > 0 { data.questions.at(index - 1).topic }
  if question.topic not in (none, before) { heading(level: 2, question.topic) }
  let body = asked(index + 1, question)
  // A question stays on one page, unless it is too long for that.
  context block(above: 20pt, breakable: measure(width: text-width, body).height > 180mm, body)
}
