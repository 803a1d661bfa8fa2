// How a PDF looks. The writer calls these functions, with all text as strings or content.

#let accent = rgb("#0b5a8f")
#let faint = luma(90)
#let hairline = 0.4pt + luma(170)

#let tag(body) = text(fill: accent, body) + h(0.35em)
#let divide() = pdf.artifact(line(length: 100%, stroke: hairline))
#let quotation(body) = quote(block: true, body)
#let digit-room(digits) = box(width: digits * 0.465em)

// An inline fraction or matrix, which pushes its neighbouring lines away rather than touch them.
#let tall(equation) = text(top-edge: "bounds", bottom-edge: "bounds", equation)

// A heading with a formula or a footnote in it, whose bookmark is plain words.
#let rich-heading(level, words, body) = {
  show heading: it => block(sticky: true, body)
  heading(level: level, words)
}

#let question(body, lines) = {
  body
  if lines > 0 {
    let rule = block(spacing: 0pt, width: 100%, height: 8.5mm, stroke: (bottom: 0.3pt + luma(205)))
    block(breakable: lines > 12, above: 0.4em, pdf.artifact(rule * lines))
  }
}

#let answer(body) = block(width: 100%, sticky: true, body)

// A course's own copy of this file may take a list here, which is always empty: paper.typ sets choices.
#let blank(_) = box(width: 24mm, height: 1.25em, stroke: (bottom: 0.5pt), baseline: 0.2em)
#let blank-cell = box(width: 2.8em, height: 1.3em)

#let solution(title, body) = block(width: 100%, above: 1.1em, stroke: (left: 1.2pt + accent.lighten(55%)), outset: (left: 9pt, y: 2pt), {
  block(sticky: true, below: 0.9em, text(fill: accent, weight: "bold", title))
  body
})

#let captioned(caption) = if caption != none { text(size: 0.92em, strong(caption.first() + if not caption.first().ends-with(")") { "." }) + " " + caption.last()) }

// `width` is a drawn figure's, in points. An image of the author's takes `percent` of the line, or keeps its own size if that fits.
#let picture(path, alt, width, percent) = {
  let shown = if width != none { box(width: calc.min(width, 440) * 1pt, image(path, alt: alt, width: 100%)) } else {
    box(layout(room => {
      let natural = measure(image(path))
      let ratio = calc.min(if percent == none { 1 } else { percent * 4.4pt / natural.width }, calc.min(room.width, 440pt) / natural.width, 520pt / natural.height)
      image(path, alt: if alt != "" { alt }, width: natural.width * ratio)
    }))
  }
  if alt == "" { pdf.artifact(shown) } else { shown }
}

#let illustration(caption, images) = block(breakable: false, width: 100%, above: 1.3em, below: 1.3em, {
  set align(center)
  set par(justify: false)
  block(below: 0.7em, images.map(image => box(baseline: (at: top), image)).join(h(0pt, weak: true)))
  if caption != none { block(inset: (x: 1.5em), align(left, captioned(caption))) }
})

// The widths of a table's columns. Each gets the least that it needs, and the rest is shared among those that would wrap.
#let share(room, least, natural) = {
  let least = least.zip(natural).map(pair => calc.min(..pair))
  let wants = natural.zip(least).map(((whole, needed)) => calc.min(whole, room) - needed)
  let spare = calc.max(0pt, room - least.sum())
  least.zip(wants).map(((needed, want)) => (needed + want * (spare / calc.max(wants.sum(), 1pt))) / 1pt * 1fr)
}

// A table that is too wide takes slightly smaller type, and if that is not enough its cells wrap.
// Unless it is `narrow`, `table.columns` has the least width of each column. One with prose in it has `letters`.
#let tabulate(caption, aligns, rows, letters: none, long: false, narrow: false, repeat: true) = {
  let to-fill = rows.any(row => blank-cell in row)
  let headed = rows.first().any(cell => cell != [])
  let set-out(columns) = table(
    columns: columns,
    align: (x, y) => aligns.at(x) + if y == 0 and headed { bottom } else if letters != none { top } else { horizon },
    inset: (x: 0.55em, y: 0.42em),
    stroke: (x, y) => if to-fill { hairline } else { (top: if y == 1 and headed { 0.4pt }) },
    table.hline(stroke: 0.8pt),
    ..if headed { (table.header(repeat: repeat, ..rows.first().map(strong), table.hline(stroke: 0.4pt)),) },
    ..rows.slice(1).flatten(),
    table.hline(stroke: 0.8pt),
  )
  block(width: 100%, above: 1.3em, below: 1.3em, breakable: long, {
    set align(center)
    set par(justify: false)
    if caption != none { block(sticky: true, below: 0.7em, inset: (x: 1.5em), align(left, captioned(caption))) }
    set text(size: 0.92em)
    if narrow { set-out(aligns.len()) } else { layout(room => {
      // Cell by cell, since measuring a table sets every cell three times.
      let cells = (rows.first().map(strong), ..rows.slice(1))
      let natural = range(aligns.len()).map(x => 1.1 * text.size + calc.max(..cells.map(row => measure(row.at(x)).width)))
      let least = table.columns.map(width => width.length.to-absolute())
      let fitting = 0.99 * room.width / natural.sum()
      let wraps = fitting < 0.88
      let scale = calc.min(1, if wraps { room.width / least.sum() } else { fitting })
      set text(size: scale * 1em)
      set-out(if wraps {
        share(room.width, least.map(width => scale * width), natural.map(width => scale * (width + 0.1 * text.size)))
      } else { aligns.len() })
    }) }
  })
}

// A long line of code wraps, and what runs over is indented so that it does not pass for a line of its own.
#let code-line(line) = if line.text.len() <= 78 { line } else {
  let anywhere = { show regex("\\S"): letter => letter + box(); line }
  let indent = calc.min(line.text.position(regex("\\S|$")) + 4, 24) * 0.6em
  box(width: 100%, par(hanging-indent: indent, if line.text.contains(regex("\\S{40}")) { anywhere } else { line }))
}

#let notes-of(guide) = if guide.notes != () { block(below: 1.4em, text(fill: faint, guide.notes.join(linebreak()))) }

#let handout(course, guides) = {
  let name = if course.book { course.title } else { guides.first().first().title }
  let current = state("guide", name)
  let page-number = if course.exam { (page, pages) => course.page-of.replace("{page}", str(page)).replace("{pages}", str(pages)) } else { "1 / 1" }
  set document(title: name, date: none)
  set text(font: ("Libertinus Serif", ..more-fonts), size: 11pt, lang: course.language, region: course.region)
  set par(justify: true, leading: 0.62em, spacing: 1em)
  set list(spacing: 0.85em, indent: 0.6em)
  set enum(spacing: 0.85em, indent: 0.6em)
  set page(
    paper: if course.paper == "letter" { "us-letter" } else { "a4" },
    margin: (x: 26mm, top: 27mm, bottom: 25mm),
    header: context {
      set text(size: 9pt, fill: faint)
      let first = here().page() == 1
      // Without a mark to centre, a long title may take the room that the other leaves.
      let fits = course.mark == "" and measure(course.title + "MMM" + current.get()).width < page.width - 52mm
      grid(columns: if fits { (auto, 1fr, auto) } else { (1fr, auto, 1fr) }, column-gutter: 1em, align: (left + bottom, center + bottom, right + bottom),
        if not (first and (course.book or course.exam)) { course.title }, text(fill: rgb("#a3260c"), strong(course.mark)), if not first { current.get() })
    },
    footer: context align(center, text(size: 9pt, fill: faint, counter(page).display(page-number, both: true))),
  )
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading: set par(justify: false)
  show heading: set text(size: 11pt, hyphenate: false)
  show heading.where(level: 1 + int(course.book)): set text(size: 13.5pt)
  show heading.where(level: 2 + int(course.book)): set text(size: 12pt)
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show title: set text(size: 21pt)
  show title: set par(justify: false)
  show link: set text(fill: accent)
  show raw: set text(font: ("DejaVu Sans Mono", ..more-fonts))
  show raw.where(block: true): set par(justify: false)
  show raw.where(block: true): block.with(width: 100%, fill: luma(246), inset: 8pt, radius: 2pt)
  // A word too long for its line may break anywhere. An empty box allows that, and adds nothing to the text as copied.
  let breakable(word) = word.text.clusters().join(box())
  show regex("[!-~]{36,}"): word => context if measure(word).width < 390pt { word } else { breakable(word) }
  show table: it => { show regex("[!-~]{36,}"): breakable; it }
  show raw.where(block: true): it => { show raw.line: code-line; it }

  if course.book { v(45mm) }
  if course.logo != none { pdf.artifact(block(image("/" + course.logo, height: 12mm))) }
  if course.exam { block(above: 1.5em, below: 1.4em, inset: (top: 8mm), text(size: 15pt, course.title)) }
  title(name)
  if course.book { outline(title: course.contents, depth: 2) }
  for (guide, body) in guides {
    if course.book {
      current.update(guide.title)
      pagebreak()
      counter(footnote).update(0)
      show heading: set text(size: 21pt)
      [#heading(level: 1, guide.title)#label(guide.name + "#")]
    } else { [#metadata(none)#label(guide.name + "#")] }
    v(0.4em)
    notes-of(guide)
    body
  }
}
