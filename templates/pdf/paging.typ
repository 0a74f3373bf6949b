// Shares pieces out evenly between pages, so that none is left nearly empty.

#import "look.typ": text-height, text-width

#let (close, gap, widest-gap) = (13pt, 25pt, 52pt)
#let room = text-height - 2pt
#let most-shrunk = 0.93 // a page that is a little too full is drawn smaller

// The square of the share that is left empty, and more for whatever else a reader would notice.
#let cost-of(spare, is-parted) = {
  calc.pow(spare, 2) + 0.3 * int(spare > 0.45) + 0.25 * int(is-parted) + 0.1 * int(spare < 0)
}

// A piece that belongs with the one before it, and is parted from it only to fill a page.
#let attached(body) = if body != none { (body: body, is-attached: true) }

// A piece that differs from person to person, and a `twin` as tall that does not. Only the twin
// is measured, and so only once for all of them.
#let twinned(body, twin) = (body: body, twin: twin)

// The pieces of each page, at the least cost in all.
#let sheets-of(pieces) = {
  let best = ((cost: 0, sheets: ()),) // for the first 0, 1, 2… pieces
  for end in range(1, pieces.len() + 1) {
    let (ways, used) = ((), 0pt)
    for start in range(end).rev() {
      let first = pieces.at(start)
      used += first.height
      if used * most-shrunk > room { break }
      let spare = room - used
      ways.push((
        cost: best.at(start).cost + cost-of(spare / room, first.is-attached),
        sheets: best.at(start).sheets + ((pieces: pieces.slice(start, end), spare: spare),),
      ))
      used += if first.is-attached { close } else { gap }
    }
    best.push(ways.sorted(key: way => way.cost).first())
  }
  best.last().sheets
}

#let stacked(pieces, gap) = for (place, piece) in pieces.enumerate() {
  if place > 0 { v(if piece.is-attached { close } else { gap }, weak: true) }
  piece.body
}

// Typst keeps measurements only for a context that is the same as before. So the pieces reach it
// through a state, and one person's PDF reuses what was measured for another's.
#let held = state("pieces", ())

#let evenly(given) = held.update(given) + context {
  let pieces = held.get().map(piece => {
    let piece = (is-attached: false) + if type(piece) == dictionary { piece } else { (body: piece) }
    let whole = block.with(width: 100%, spacing: 0pt)
    let height = measure(width: text-width, whole(piece.at("twin", default: piece.body))).height
    (body: whole(piece.body), is-attached: piece.is-attached, height: height)
  })
  if pieces.any(piece => piece.height > room) { return stacked(pieces, gap) }
  for sheet in sheets-of(pieces) {
    let gaps = sheet.pieces.slice(1).filter(piece => not piece.is-attached).len()
    pagebreak(weak: true)
    if sheet.spare < 0pt {
      let body = block(width: text-width, stacked(sheet.pieces, gap))
      let whole = block(height: room - sheet.spare, breakable: false, body)
      align(center, scale(room / (room - sheet.spare) * 100%, reflow: true, align(start, whole)))
    } else { stacked(sheet.pieces, calc.min(gap + sheet.spare / calc.max(gaps, 1), widest-gap)) }
  }
}
