#import "../personal.typ": *

#let counted((name, count)) = block(below: 8pt, display(18pt, str(count))) + par(leading: 0.5em, small(name))

#let pieces(part) = headed(part, ({
  if part.raters != () {
    grid(columns: (1fr,) * calc.clamp(part.raters.len(), 3, 5), gutter: 14pt, ..part.raters.map(counted))
  }
  block(above: 14pt, par(leading: 0.55em, small(part.privacy)))
},))
