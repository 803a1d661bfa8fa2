// How callouts, theorems, margin notes, numbered equations, pseudo-code and references look. It follows handout.typ.

#let tones = (note: rgb("#1f6fc4"), tip: rgb("#2a8a45"), important: rgb("#8a5bd6"), warning: rgb("#c78a00"), caution: rgb("#d1402f"))

// `style` is callout, theorem, proof, margin or plain. The title may be none. A `short` block stays on one page.
#let note-block(style, tone, short, title, body) = {
  let whole = { if title != none { block(sticky: true, below: 0.8em, strong(title)) }; body }
  let framed = block.with(width: 100%, breakable: not short, above: 1.2em, below: 1.2em)
  if style == "callout" {
    framed(fill: tones.at(tone).lighten(94%), stroke: (left: 2pt + tones.at(tone)), inset: (x: 10pt, y: 8pt), whole)
  } else if style == "theorem" {
    framed(stroke: (left: 1pt + luma(170)), inset: (left: 10pt, y: 3pt), whole)
  } else if style == "margin" {
    set text(size: 0.87em, fill: luma(60))
    pad(left: 22%, framed(stroke: (left: hairline), inset: (left: 8pt, y: 2pt), whole))
  } else { framed(breakable: true, whole) }
}

#let spans = (
  "sub": sub, "sup": super, "underline": underline, "mark": highlight, "smallcaps": smallcaps,
  "small": text.with(size: 0.87em),
  "comment": body => h(0.6em) + text(fill: faint, body),
  "end": body => box() + h(1fr) + sym.wj + box(inset: (left: 0.8em), body),
)

#let numbered-formula(number, body) = grid(columns: (1fr, auto), column-gutter: 0.8em, align: horizon, body, number)

// Each line is its number or none, its depth and its text.
#let algorithm(caption, lines) = block(width: 100%, above: 1.3em, below: 1.3em, breakable: lines.len() > 24, stroke: (y: 0.8pt), inset: (y: 0.6em), {
  set par(justify: false, hanging-indent: 1.3em)
  if caption != none { block(width: 100%, sticky: true, below: 0.7em, inset: (bottom: 0.6em), stroke: (bottom: 0.4pt), captioned(caption)) }
  for (number, depth, body) in lines {
    let margin = box(width: 1.4em, align(right, text(size: 0.8em, fill: faint, number))) + h(0.7em + depth * 1.3em)
    block(spacing: 0.65em, par(hanging-indent: 3.4em + depth * 1.3em, margin + body))
  }
})

#let figure-grid(caption, columns, cells) = block(width: 100%, above: 1.3em, below: 1.3em, breakable: cells.len() > 2 * columns, {
  block(sticky: caption != none, below: 0.9em, grid(columns: (1fr,) * columns, gutter: 1em, ..cells))
  if caption != none { align(center, block(inset: (x: 1.5em), align(left, captioned(caption)))) }
})

#let task-box(done, words) = box(width: 0.8em, height: 0.8em, baseline: 0.08em, figure(alt: words, outlined: false,
  rect(width: 0.8em, height: 0.8em, stroke: 0.6pt, inset: 0.15em, if done { rect(width: 100%, height: 100%, fill: accent) }))) + h(0.45em)

#let references(entries) = for entry in entries { par(justify: false, hanging-indent: 1.6em, entry) }
