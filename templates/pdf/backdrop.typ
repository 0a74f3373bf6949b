// A theme's page background, for a page that is `size` wide and high.

#import "look.typ": mirrored, screen, theme

#let glow(colour, center, radius) = place(rect(
  width: 100%,
  height: 100%,
  fill: gradient.radial(colour, screen.page, center: center, radius: radius, space: rgb),
))

#let backdrop = layout(size => {
  let (width, height) = size
  let kind = theme.backdrop
  let disc(x, y, r, ..style) = place(top + left, dx: x - r, dy: y - r, circle(radius: r, ..style))
  let far(x) = if mirrored { 100% - x } else { x }
  let fill(paint) = place(top + left, rect(width: width, height: height, fill: paint))

  block(width: width, height: height, {
    if kind == "glow" {
      glow(screen.glow, (far(95%), 0%), 85%)
    } else if kind == "wash" {
      fill(gradient.linear(screen.glow, screen.page, screen.page, angle: 90deg, space: rgb))
    } else if kind == "aurora" {
      let between = color.mix(screen.glow, screen.page, space: rgb)
      let stops = (screen.glow, screen.page, screen.page, between)
      fill(gradient.linear(..stops, angle: if mirrored { 60deg } else { 120deg }, space: rgb))
    } else if kind == "arc" {
      disc(far(85%), 0.06 * height, 0.72 * width, fill: screen.glow)
    } else if kind == "stripe" {
      for (index, colour) in (screen.accent, screen.fair, screen.poor).enumerate() {
        place(top + left, dy: index * 5mm, rect(width: width, height: 5mm, fill: colour))
      }
      place(bottom + left, rect(width: width, height: 8mm, fill: screen.glow))
    } else if kind in ("dots", "grid") {
      let step = 7mm
      let rules(count, from, to) = range(int(count) + 1)
        .map(n => (curve.move(from((n + 0.5) * step)), curve.line(to((n + 0.5) * step))))
        .flatten()
      let rows = rules(height / step, y => (-step / 2, y), y => (width, y))
      let columns = rules(width / step, x => (x, 0pt), x => (x, height))
      let dotted = (paint: screen.glow.darken(6%), thickness: 2.2pt, cap: "round", dash: (0pt, step))
      place(top + left, if kind == "dots" { curve(stroke: dotted, ..rows) } else {
        curve(stroke: 0.7pt + screen.glow, ..rows, ..columns)
      })
    } else {
      place(center + horizon, rect(width: width - 20mm, height: height - 20mm, stroke: screen.line))
    }
  })
})
