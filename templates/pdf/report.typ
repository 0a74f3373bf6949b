// One person's report. The data comes from assessments/reports/pdf.py.
// Each file in blocks/ has a `pieces` function, whose results are never split between pages.

#import "personal.typ": *
#import "paging.typ": evenly
#show: pages.with(footer: if data.person in look.title { look.title } else { data.person + " · " + look.title })

#let pieces-of(part) = {
  import "blocks/" + part.block + ".typ": pieces
  pieces(part)
}

#let alerts = data.alerts.map(alert => callout(prose(alert), title: labels.alert, tone: "poor"))
#let ending = if data.closing != () or data.caution != "" {
  if data.closing != () {
    card(breakable: true, heading(level: 2, labels.closing) + prose(data.closing))
  }
  if data.caution != "" { block(above: 16pt, small(data.caution)) }
}

#if data.parts.any(part => part.block == "cover") {
  cover(
    above: labels.report,
    facts: ((labels.person, data.person), (labels.day, data.day)),
    art: if data.radar != none {
      box(radar(data.radar, width: 110mm, height: 110mm, colours: screen, labelled: false))
    },
  )
}
#let opening = if data.parts == () or data.parts.first().block != "cover" {
  logo()
  heading(level: 1, look.title)
}
#let all = (opening, ..alerts, ..data.parts.map(pieces-of).flatten(), ending).filter(p => p != none)
#for run in all.split("break").filter(run => run != ()) {
  pagebreak(weak: true)
  evenly(run)
}
