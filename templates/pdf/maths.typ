// What formulas are built from. Each comes with its spacing spelt out, so symbols are of class "normal".

#let m-italic(letter) = math.class("normal", math.italic(symbol(letter)))
#let m-sign(sign) = math.class("normal", math.upright(symbol(sign)))
#let m-text(words) = [#words]
#let m-large(sign) = math.class("large", [#symbol(sign)])
#let m-big(sign, size) = math.class("normal", math.stretch([#symbol(sign)], size: size))
#let m-attach(base, ..scripts) = math.class("normal", math.attach(base, ..scripts))

// A relation or binary operator, after which an inline formula may break.
#let m-break(before, kind, sign, after) = h(before) + math.class(kind, sign) + h(after)

// Delimiters come as (sign, room before, room after), and grow to fit the other parts.
#let m-fenced(..parts) = {
  let parts = parts.pos()
  let last = parts.len() - 1
  let grown(index, part) = if type(part) != array { part } else if part.first() != "" {
    let sign = [#symbol(part.first())]
    if index == 0 { math.class("opening", sign) } else if index == last { math.class("closing", sign) } else {
      h(part.at(1)) + math.class("normal", math.mid(sign)) + h(part.at(2))
    }
  }
  let room(part, side) = if type(part) == array { h(part.at(side)) }
  room(parts.first(), 1)
  math.class("normal", math.lr(parts.enumerate().map(pair => grown(..pair)).join()))
  room(parts.last(), 2)
}

#let m-stack(above, below) = math.vec(delim: none, above, below)
// Maths inside a box. The formula that holds it has the alt text.
#let m-inner(body) = {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  set par(leading: 0pt, justify: false)
  pdf.artifact(math.equation(alt: " ", body))
}
#let m-boxed(body) = context box(stroke: 0.04em + text.fill, inset: 0.3em, m-inner(math.display(body)))
#let m-strut(body) = context { body + h(-measure(m-inner(body)).width) }

#let m-shrunk(body, room) = {
  let size = measure(body)
  set text(size: 1em * calc.min(1, room.width / calc.max(size.width, 1pt), room.height / calc.max(size.height, 1pt)))
  body
}

// A part of an inline formula that cannot break. It leaves room for an operator after it.
#let m-fit(body) = box(layout(room => m-shrunk(m-inner(body), (..room, width: 0.92 * room.width))))

// Cells come as (body, alignment, room to the left, to the right, below). Rules are given by the rows or columns before them.
#let m-table(size, across: (), down: (), dashed: false, ..rows) = {
  let sized = (display: math.display, inline: math.inline, script: math.script, sscript: math.sscript).at(size)
  let ruled = across + down != ()
  let point = $&$.body
  let cell(row) = row.enumerate().map(((index, (body, side, before, after, below))) => {
    if index == 0 and not ruled { before = 0em }
    if index == row.len() - 1 and not ruled { after = 0em }
    if below > 0em { body += box(height: 0.3em + below, baseline: 100%) }
    body = sized(body, cramped: false)
    // Empty limits keep a cell clear of the rules.
    if ruled { body = math.attach(math.limits(body + box(height: 0.85em)), t: [], b: []) }
    body = h(before) + body + h(after)
    if side == left { point + body } else if side == right { body + point } else { body }
  })
  math.mat(
    delim: none,
    column-gap: 0em,
    row-gap: if ruled { 0em } else if size == "display" { 0.5em } else if size == "inline" { 0.25em } else { 0em },
    augment: (hline: across, vline: down, stroke: (thickness: 0.04em, dash: if dashed { "dashed" })),
    ..rows.pos().map(cell),
  )
}

// A display equation. It comes broken into lines by an estimate of its width, and shrinks by what that missed.
#let formula(alt, body) = layout(room => {
  let has-lines = body.at("children", default: ()).any(part => part.func() == linebreak)
  show math.equation: set block(breakable: has-lines)
  let room = if has-lines { (..room, height: 1e6pt) } else { room }
  block(width: 100%, m-shrunk(math.equation(block: true, alt: alt, body), room))
})
