// Short lists of a rating's questions, side by side.
// They are one piece, since a row means nothing without its titles.

#import "personal.typ": *

#let across(cells, ..style) = grid(columns: (1fr,) * cells.len(), column-gutter: 20pt, ..style, ..cells)

#let entry(one, is-wide) = if one != none {
  set text(size: 0.95em)
  set par(leading: 0.55em)
  let words = block(below: 7pt, wording(one.text)) + block(above: 0pt, small(one.note))
  let bars = versus(one.bars, 21mm)
  block(width: 100%, inset: (top: 10pt), stroke: (top: hairline), if is-wide {
    across((words, bars), align: horizon)
  } else { words + block(above: 9pt, bars) })
}

#let pieces(part) = {
  let lists = part.rankings
  if lists == () { return headed(part, (par(part.note),)) }
  let rows = range(calc.max(..lists.map(one => one.entries.len()))).map(place => across(
    lists.map(one => entry(one.entries.at(place, default: none), lists.len() == 1)),
  ))
  let titles = across(lists.map(one => heading(level: 3, one.title) + block(above: 0pt, small(one.about))))
  headed(part, (block(above: 16pt, below: 10pt, titles) + stack(spacing: 10pt, ..rows),))
}
