// An author's text, from `to_typst` in assessments/text/. It is data, and is never evaluated.

#import "look.typ": *

#let left-to-right(body) = if mirrored { "\u{202a}" + body + "\u{202c}" } else { body }

// Unlike `strong` it leaves formulas alone, where bold would mean a vector.
#let bold(body) = text(weight: "bold", body)

#let listing(code) = block(
  width: 100%,
  inset: 7pt,
  above: 9pt,
  below: 9pt,
  radius: calc.min(radius, 4pt),
  fill: luma(245),
  {
    set text(dir: ltr, weight: "regular")
    set par(leading: 0.6em)
    align(left, raw(code, block: true, tab-size: 4))
  },
)

#let drawn(node) = {
  if type(node) == str { return [#node] }
  let name = node.name
  if name == "math" {
    import "formulas.typ": formula // here, since most texts have none and it takes time to read
    return formula(node)
  }
  if name == "pre" { return listing(node.children.first()) }
  if name == "code" { return left-to-right(raw(node.children.first())) }
  let parts = ()
  for child in node.children { parts.push(drawn(child)) }
  if name == "tr" { return parts }
  let body = if name != "table" { parts.sum(default: []) }
  if name == "strong" { strong(body) } else if name == "em" { emph(body) } else if name == "a" {
    // The address is printed too, since paper cannot be clicked.
    link(node.href, underline(body)) + text(size: 0.86em, fill: paper.muted, " (" + node.href + ")")
  } else if name in ("h2", "h3") {
    heading(level: if name == "h2" { 2 } else { 3 }, outlined: false, body)
  } else if name == "ul" { list(..parts) } else if name == "ol" {
    enum(..node.children.zip(parts).map(((item, body)) => enum.item(int(item.value), body)))
  } else if name == "li" { parts.join(parbreak()) } else if name == "table" {
    set text(weight: "regular")
    table(columns: node.children.first().children.len(), inset: 6pt, stroke: 0.6pt + paper.edge, ..parts.flatten())
  } else if name == "th" { bold(body) } else if name == "broken" { left-to-right(body) } else { body }
}

#let directed(block) = if block.name == "p" and block.dir == "ltr" {
  left-to-right(drawn(block))
} else if block.name == "p" and not mirrored {
  "\u{202b}" + drawn(block) + "\u{202c}"
} else { drawn(block) }

// A question or an answer. One paragraph of it can share a line with what follows.
#let wording(blocks) = blocks.map(directed).join(parbreak()) + []

#let prose(blocks) = for block in blocks {
  if block.name == "p" { par(directed(block)) } else { directed(block) }
}
