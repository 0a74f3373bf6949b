#import "../personal.typ": *

#import "../charts.typ": along

#let placed(line) = pdf.artifact(block(width: 100%, height: 10pt, {
  along(0%, rect(width: 100%, height: 3pt, fill: paper.line))
  along(line.reading.share * 100% - 5pt, circle(radius: 5pt, fill: paper.accent_text))
  along(line.middle * 100% - 3pt, circle(radius: 3pt, fill: white, stroke: 1pt + paper.text))
}))

#let key(words, ..style) = box(pdf.artifact(circle(radius: 3pt, ..style))) + h(4pt) + small(words)

// A few rows get more room, so that they hold a page with the next steps.
#let rows(part, cells) = head(part) + ruled(
  columns: (1.3fr, 1fr, 24mm, 26mm),
  padding: if part.lines.len() <= 5 { 14pt } else { 8.5pt },
  table.header(small(labels.area), [], key(labels.typical, stroke: 1pt + paper.text), key(labels.you, fill: paper.accent_text)),
  ..part.lines.map(cells).flatten(),
) + block(above: 12pt, small(part.basis))

#let named(line, verdict) = text(weight: "semibold", line.reading.name) + linebreak() + small(verdict)

#let pieces(part) = (twinned(
  rows(part, line => (named(line, line.verdict), placed(line), text(fill: paper.muted, line.typical), strong(line.reading.figure))),
  rows(part, line => (named(line, labels.typical), [], [], [])),
),)
