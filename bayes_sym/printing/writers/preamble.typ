// The functions that the page below uses. Lengths are in ems, so a page scales with its text.
#let why(body) = text(size: 0.92em, fill: luma(25%), body)

// Rows of (label, left side, right side, reason). The sides meet at their sign.
#let working(..rows) = context {
  let rows = rows.pos()
  let widest(at) = calc.max(..rows.map(row => measure(row.at(at)).width))
  let (margin, sides) = (widest(0), widest(1))
  set text(top-edge: "bounds", bottom-edge: "bounds")
  let strut = box(height: 1em, baseline: 0.25em)
  block(above: 1em, below: 1.2em, inset: (left: if margin == 0pt { 1em } else { 0em }), {
    for (at, (label, side, rest, reason)) in rows.enumerate() {
      // No page ends after a first row, or starts with a last one.
      block(width: 100%, spacing: 0.65em, sticky: at + 1 < rows.len() and at in (0, rows.len() - 2), {
        strut + label + h(margin - measure(label).width + sides - measure(side).width) + side + rest
        if reason != [] { h(1em) + h(1fr) + box(align(right, why(reason))) }
      })
    }
  })
}

// Facts side by side, each as a left and a right side.
#let facts(across, ..sides) = context {
  let rows = sides.pos().chunks(2 * across)
  let widest(at) = calc.max(..rows.map(row => measure(row.at(at, default: [])).width))
  set text(top-edge: "bounds", bottom-edge: "bounds")
  block(above: 1em, below: 1.2em, inset: (left: 1em), for row in rows {
    block(spacing: 0.65em, for (at, (side, rest)) in row.chunks(2).enumerate() {
      box(width: 100% / across, box(height: 1em, baseline: 0.25em) + h(widest(2 * at) - measure(side).width) + side + rest)
    })
  })
}

#let ruled(columns, breakable, ..cells) = align(center, block(spacing: 1.3em, breakable: breakable, {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  show table.cell: cell => align(horizon + if cell.x == 0 { left } else { center }, pad(
    x: 0.55em, y: 0.32em, box(height: 1em, baseline: 0.25em) + cell.body,
  ))
  table(
    columns: columns, stroke: none, inset: 0pt,
    table.hline(stroke: 0.8pt), ..cells, table.hline(stroke: 0.8pt),
  )
}))

// A figure's coordinates run right and down from its top left corner.
#let at(point) = point.map(each => each * 1em)
#let strokes(points, fill: none, ..style) = place(curve(
  fill: fill, stroke: (join: "round", ..style.named()),
  curve.move(at(points.first())), ..points.slice(1).map(point => curve.line(at(point))),
))
#let marks(centres, radius, shape) = for (x, y) in centres {
  place(dx: (x - radius) * 1em, dy: (y - radius) * 1em, shape)
}
#let words(x, y, anchor, body) = place(
  dx: (x - (start: 0, middle: 50, end: 100).at(anchor)) * 1em, dy: (y - 1.7) * 1em,
  box(width: 100em, align((start: left, middle: center, end: right).at(anchor), box(height: 2em) + body)),
)
