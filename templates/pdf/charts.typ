// Gauges and radars. Their geometry comes from assessments/reports/charts.py.

#import "look.typ": *

#let chart(alt, body) = if alt == none { pdf.artifact(body) } else {
  figure(body, alt: alt, kind: "chart", supplement: none, numbering: none, outlined: false)
}

// Places a part of a track, measured from the side where reading begins.
#let along(from, body) = place(start + horizon, dx: if mirrored { -from } else { from }, body)

// A plain bar, filled to `share` (0 to 1, or none).
#let bar(share, alt: none, colour: paper.accent_text, thickness: 7pt) = chart(alt, block(
  width: 100%,
  height: thickness,
  {
    let piece = rect.with(height: thickness, radius: radius)
    along(0%, piece(width: 100%, fill: colour.transparentize(86%)))
    if share not in (none, 0) { along(0%, piece(width: calc.max(share, 0.015) * 100%, fill: colour)) }
  },
))

#let track(segments, share, thickness) = block(width: 100%, height: thickness, {
  for segment in segments.filter(segment => segment.end > segment.start) {
    let colour = tone-colour(segment.tone)
    along(segment.start * 100% + 1pt, rect(
      width: calc.max(segment.end - segment.start, 0.012) * 100% - 2pt,
      height: thickness,
      radius: radius,
      fill: if segment.current { colour } else { colour.transparentize(68%) },
    ))
  }
  if share != none {
    let size = thickness * 0.75
    along(share * 100% - size, circle(
      radius: size,
      fill: white,
      stroke: thickness * 0.24 + paper.text,
    ))
  }
})

#let range-name(segment, body) = text(
  fill: if segment.current { paper.text } else { paper.muted },
  weight: if segment.current { "bold" } else { "regular" },
  body,
)

// Names stand under their ranges where they fit, and otherwise in a numbered key.
#let named-ranges(segments) = layout(size => {
  set text(size: 0.84em)
  set par(leading: 0.55em)
  let widths = segments.map(segment => calc.max(segment.end - segment.start, 0) * size.width)
  let fits(words, width) = measure(strong(words)).width + 4pt < width
  let roomy = segments.zip(widths).all(((segment, width)) => {
    fits(segment.name, 2 * width) and (segment.name + " " + segment.range).split().all(w => fits(w, width))
  })
  if roomy {
    grid(columns: widths, align: center, inset: (x: 2pt), ..segments.map(segment => {
      range-name(segment, segment.name + linebreak() + box(segment.range))
    }))
  } else {
    pdf.artifact(grid(columns: widths, align: center, ..segments.enumerate(start: 1).zip(widths).map(
      (((number, segment), width)) => if width > 7pt { range-name(segment, str(number)) },
    )))
    let key(part) = grid(
      columns: (2em, 1fr, auto),
      inset: (x: 4pt, y: 4.5pt),
      align: (start, start, end),
      fill: (_, row) => if part.at(row).last().current { white },
      stroke: (top: hairline),
      ..part
        .map(((n, s)) => (str(n), s.name, s.range).map(words => range-name(s, words)))
        .flatten(),
    )
    let halves = segments.enumerate(start: 1).chunks(calc.ceil(segments.len() / 2))
    block(above: 10pt, grid(columns: (1fr, 1fr), column-gutter: 18pt, ..halves.map(key)))
  }
})

// `segments` come from `segments_of`; with none, this is a plain bar.
#let gauge(segments, share, alt: none, named: true, thickness: 10pt) = {
  if segments.len() == 0 { return bar(share, alt: alt, thickness: thickness) }
  chart(alt, track(segments, share, thickness))
  if named { block(above: 11pt, named-ranges(segments)) }
}

// `shape` is a `Radar`. `second` is more points from `shape_of`, drawn dashed; `legend` names both.
#let radar(
  shape,
  alt: none,
  second: none,
  legend: none,
  width: 110mm,
  height: 75mm,
  colours: paper,
  labelled: true,
) = {
  let (x0, y0, across, down) = if labelled { shape.box } else { (-100, -100, 200, 200) }
  let unit = calc.min(width / across, height / down)
  let at((x, y)) = ((x - x0) * unit, (y - y0) * unit)
  let put = place.with(top + left)
  let outline(points, ..style) = put(polygon(..points.map(at), ..style))
  let solid = (paint: colours.accent_text, thickness: 1.6pt, join: "round")
  let dashed = (paint: colours.text, thickness: 1.3pt, join: "round", dash: (4pt, 3pt))
  let faint = 0.6pt + colours.edge.transparentize(50%)

  align(center, chart(alt, block(width: across * unit, height: down * unit, {
    for ring in shape.rings { outline(ring, stroke: faint) }
    for axis in shape.axes { put(line(start: at((0, 0)), end: at(axis.tip), stroke: faint)) }
    outline(shape.shape, fill: colours.accent.transparentize(78%), stroke: solid)
    if second != none { outline(second, stroke: dashed) }
    for (x, y) in shape.shape.map(at) {
      put(dx: x - 2.6pt, dy: y - 2.6pt, circle(radius: 2.6pt, fill: colours.accent_text))
    }
    let size = calc.max(calc.min(12 * unit, 10pt), 7.8pt)
    set text(size: size, top-edge: "baseline", fill: colours.text)
    for axis in if labelled { shape.axes } else { () } {
      let (side, shift) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(axis.anchor)
      for (words, point) in axis.lines {
        let (x, y) = at(point)
        put(dx: x - shift * 80mm, dy: y, block(width: 80mm, align(side, words)))
      }
    }
  })))
  if legend != none {
    let entry(stroke, name) = box(baseline: -0.3em, line(length: 18pt, stroke: stroke)) + h(5pt) + name
    align(center, text(size: 0.84em, (solid, dashed).zip(legend).map(e => entry(..e)).join(h(16pt))))
  }
}
