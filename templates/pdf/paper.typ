// How parts, marks, choices, hints and an exam's cover look. It follows handout.typ, and uses its colours.

#let part-indent = 2.1em

// One block of a part's text. One that `sticks` stays on the page of what follows it.
#let indented(depth, sticks, body) = block(width: 100%, inset: (left: depth * part-indent), sticky: sticks, body)
#let part-start(depth) = v(if depth == 1 { 1.6em } else { 1.2em }, weak: true)
#let part-label(body) = h(-part-indent) + box(width: part-indent, text(fill: accent, weight: "bold", body))

// Marks stand at the right-hand end of the last line, or of a new one if that is full.
#let marks(words) = box() + h(1fr) + sym.wj + box(inset: (left: 0.8em), text(fill: faint, words))

#let marked-heading(heading, words) = block(sticky: true, width: 100%, above: 1.7em, below: 0.9em,
  grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, heading, text(fill: faint, words)))

#let drawing-space(millimetres) = block(breakable: false,
  pdf.artifact(rect(width: 100%, height: millimetres * 1mm, stroke: 0.3pt + luma(205))))

// `name` is the block's, such as "hint".
#let aside(name, title, first, rest) = block(width: 100%, {
  par(emph(title + ".") + [ ] + first)
  rest
})

// A box to tick, which is round if only one may be. It is only drawn, so the writer also gives the right ones in words.
#let tick-box(round, ticked) = pdf.artifact(box(width: 0.8em, height: 0pt, place(bottom, dy: 0.08em, box(
  width: 0.8em, height: 0.8em, stroke: 0.6pt, radius: if round { 50% } else { 0pt }, inset: 0.15em,
  if ticked { box(width: 100%, height: 100%, fill: accent, radius: if round { 50% } else { 0pt }) },
))))
#let option-label(letter, round, ticked) = tick-box(round, ticked) + h(0.45em) + strong(letter)
#let right-one(words) = h(0.6em) + box(text(fill: accent, size: 0.9em, emph(words)))

// A picture may be as wide as the page's text, and an option is narrower.
#let fitted(body) = layout(room => {
  show image: it => context if measure(it).width > room.width { scale(x: room.width, y: auto, reflow: true, it) } else { it }
  body
})

// Each option is its letter, whether it is right (or none, on a question sheet), and its text.
#let choices(prompt, round, options) = block(width: 100%, breakable: options.len() > 8, {
  set par(justify: false)
  if prompt != "" { block(below: 0.9em, text(fill: faint, emph(prompt))) }
  grid(columns: (auto, 1fr), column-gutter: 0.7em, row-gutter: 0.9em,
    ..options.map(((letter, right, body)) => (option-label(letter, round, right == true), fitted(body))).flatten())
})

#let true-or-false(prompt, words, options) = block(width: 100%, breakable: options.len() > 8, {
  set par(justify: false)
  block(below: 0.9em, text(fill: faint, emph(prompt)))
  let both(right) = (true, false).zip(words).map(((side, word)) => tick-box(true, right == side) + h(0.35em) + word)
  grid(columns: (auto, 1fr, auto, auto), column-gutter: 0.9em, row-gutter: 0.9em,
    ..options.map(((letter, right, body)) => (strong(letter), grid.cell(breakable: false, fitted(body)), ..both(right))).flatten())
})

// The choices of a blank, within its line if they are short.
#let offered(short, right-word, options) = {
  for (letter, right, body) in options {
    let one = option-label(letter, true, right == true) + h(0.45em) + body + if right == true { right-one(right-word) }
    if short { h(0.9em, weak: true) + box(one) + [ ] } else { linebreak() + box(inset: (left: 1em, top: 0.25em), one) }
  }
}

#let cover(facts, candidate, instructions, heads, rows, titles) = {
  set par(justify: false)
  for fact in facts { block(spacing: 0.8em, text(size: 13pt, fact)) }
  if candidate != () {
    let line = box(width: 100%, height: 1.9em, stroke: (bottom: 0.5pt))
    block(width: 100%, above: 2.2em, stroke: 0.8pt, inset: (x: 1.2em, top: 0.6em, bottom: 1.3em),
      grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.5em, align: bottom,
        ..candidate.map(name => (name, pdf.artifact(line))).flatten()))
  }
  let told = if instructions != none {
    block(above: 2.2em, sticky: true, text(size: 12pt, strong(instructions.first())))
    instructions.last()
  }
  let marks-grid = if rows != () {
    // A long grid is set in several tables, side by side. A short one has room for the questions' titles.
    let titled = rows.len() <= 11 and titles.any(title => title != "")
    let rows = if titled { rows.zip(titles + ("",)).map((((name, worth), title)) => (name + h(0.8em) + title, worth)) } else { rows }
    let tables = rows.chunks(calc.ceil(rows.len() / calc.min(3, calc.ceil(rows.len() / 11))))
    let one(rows) = table(columns: (auto, auto, if tables.len() > 2 { auto } else { 6em }),
      align: (x, _) => horizon + if titled and x == 0 { left } else { center },
      inset: (x: 0.6em, y: 0.6em), stroke: 0.5pt,
      table.header(..heads.map(strong)), ..rows.map(row => (..row, "")).flatten())
    set text(size: if tables.len() > 2 { 0.8em } else { 1em })
    block(above: 2.4em, width: 100%, breakable: false,
      align(center, grid(columns: tables.len(), column-gutter: 1em, ..tables.map(one))))
  }
  // The grid stays on the front page. Instructions that leave no room for it have the next.
  context {
    let room = page.height - here().position().y - 3.5cm
    if measure(told + marks-grid, width: page.width - 5.5cm).height > room and rows != () { marks-grid + colbreak(weak: true) + told } else { told + marks-grid }
  }
  colbreak(weak: true)
}

#let paper-end(words) = block(width: 100%, above: 2em, align(center, strong(words)))
