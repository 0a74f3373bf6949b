#import "../personal.typ": *

#import "../charts.typ": chart

#let described(readings) = readings.map(reading => reading.alt).join("; ")
#let caption(words) = block(above: 10pt, width: 100%, align(center, small(words)))

#let bars(part) = {
  let cells(reading) = (
    text(weight: "semibold", reading.name) + if part.caption == "" { linebreak() + small(reading.direction) },
    bar(reading.share, alt: reading.alt, colour: tone-colour(reading.tone), thickness: 10pt),
    figure-of(reading),
  )
  ruled(columns: (1fr, 1.8fr, auto), ..part.readings.map(cells).flatten())
  if part.caption != "" { block(above: 10pt, small(part.caption)) }
}

#let quadrant(part, size: 76mm) = {
  set text(dir: ltr)
  let axis(reading) = block(width: size, grid(
    columns: (auto, 1fr, auto),
    align: center + horizon,
    small(labels.low), strong(reading.name), small(labels.high),
  ))
  let field = chart(described(part.readings), block(width: size, height: size, fill: wash, stroke: hairline, {
    let put = place.with(top + left)
    put(line(start: (50%, 0%), end: (50%, 100%), stroke: 0.6pt + paper.edge))
    put(line(start: (0%, 50%), end: (100%, 50%), stroke: 0.6pt + paper.edge))
    put(dx: part.across.share * size - 7pt, dy: (1 - part.up.share) * size - 7pt, circle(radius: 7pt, fill: paper.accent_text))
  }))
  align(center, grid(columns: (auto, size), gutter: 10pt, rotate(-90deg, reflow: true, axis(part.up)), field, [], axis(part.across)))
}

#let pieces(part) = headed(part, (
  if part.shape == "radar" {
    radar(part.radar, alt: described(part.readings), second: part.own, legend: part.legend, width: text-width, height: 74mm)
    caption(part.radar.caption)
  } else if part.shape == "gauge" { dials(part.dials) } else if part.shape == "quadrant" {
    quadrant(part)
    caption(described(part.readings))
  } else { bars(part) },
))
