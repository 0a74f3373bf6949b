#import "../personal.typ": *

#let said(words, dash: none) = block(
  width: 100%,
  inset: (x: 12pt, y: 3pt),
  stroke: ((if mirrored { "right" } else { "left" }): (paint: paper.accent_text, thickness: 2pt, dash: dash)),
  par(leading: 0.62em, words),
)

#let answers(part, comments) = {
  let others = if comments.others == () { (small(part.withheld),) } else { comments.others.map(said) }
  let own = if comments.own != "" { block(below: 9pt, small(part.own)) + said(comments.own, dash: "dashed") }
  let (first, ..rest) = others
  (heading(level: 3, wording(comments.question)) + first, ..rest.map(attached), attached(own))
}

#let pieces(part) = {
  let (first, ..rest) = part.questions.map(comments => answers(part, comments)).flatten()
  headed(part, (block(sticky: true, small(part.shuffled)) + first, ..rest))
}
