#import "../personal.typ": *

#let pieces(part) = {
  let words = {
    kicker(if part.title == "" { labels.summary } else { part.title })
    block(above: 0pt, heading(level: 1, part.headline))
    if data.lead != "" { block(above: 14pt, text(size: 1.15em, fill: paper.muted, data.lead)) }
    prose(part.text)
  }
  let opening = if part.dial != none {
    grid(columns: (auto, 1fr), column-gutter: 10mm, align: horizon, dial(part.dial, 46mm), words)
  } else if part.dials != () { words + block(above: 24pt, dials(part.dials)) } else { words }
  let profiles = part.profiles.map(profile => {
    if part.profiles.len() > 1 { heading(level: 2, profile.title) }
    picture(profile.image, width: text-width, height: if part.profiles.len() > 1 { 55mm } else { 90mm }, alt: profile.title)
    text(size: 1.08em, prose(profile.text))
    button-link(profile.action)
  })
  let score = if part.reading != none {
    in-full(part.reading, part.quotes, level: 2, figured: data.is_marked)
  } else { () }
  let (first, ..rest) = if profiles + score == () { (none,) } else { profiles + score }
  (opening + v(28pt, weak: true) + first, ..rest)
}
