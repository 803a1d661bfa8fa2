"""A trellis, with time running to the right."""

from itertools import product

from mlreport.base.numbers import Shown, Style
from mlreport.figures import marks
from mlreport.kinds.hmm.trellis import Column, Viterbi
from mlreport.working.printing import show_term

PAGE, HEIGHT, ROW, LEAST_GAP, WIDEST_GAP = 440, 18, 38, 22, 48  # in points


def trellis(columns: list[Column], observed: list[str], digits: int, viterbi: Viterbi | None = None) -> marks.Mark:
    """Every transition; or with `viterbi`, the back-pointers and the best path. A long trellis shows its two ends."""
    states, style = list(columns[0]), Style("decimals", digits)
    texts: list[Column] = [
        {j: Shown("−∞", "") if one is None else show_term(one, style) for j, one in own.items()} for own in columns
    ]
    margin = max(map(marks.text_width, states)) + 8
    width = max(map(marks.text_width, [*observed, "t = 10", *(one.text for own in texts for one in own.values())])) + 6
    room = max(3, int((PAGE - margin + LEAST_GAP) // (width + LEAST_GAP)))
    times: list[int | None] = [*range(len(columns))]
    if len(times) > room:
        times[room // 2 : len(times) - (room - 1) // 2] = [None]
    gap = max(LEAST_GAP, min(WIDEST_GAP, (PAGE - margin) / len(times) - width))
    y = {state: HEIGHT / 2 + 2 + ROW * place for place, state in enumerate(reversed(states))}
    top = y[states[0]] + HEIGHT / 2 + 16
    drawn = [marks.note(margin - 6, y[state], state, align="right") for state in states]
    for place, t in enumerate(times):
        x = margin + width / 2 + place * (width + gap)
        if t is None:
            drawn += [marks.note(x, y[state], "…") for state in states]
            continue
        drawn.append(marks.note(x, top, f"t = {t + 1}\n{observed[t]}"))
        best = viterbi.path[t] if viterbi else None
        for j in states:
            drawn.append(marks.node(x, y[j], texts[t][j], width, HEIGHT, 0 if j == best else "", bold=j == best))
        for j, i in (viterbi.pointers[t].items() if viterbi else product(states, states)) if t else []:
            ends = [(x - width / 2 - gap, y[i]), (x - width / 2, y[j] + (y[i] - y[j]) / ROW * 3)]
            start, end = ends[::-1] if viterbi else ends
            drawn.append(marks.arrow(start, end, series="ink" if j == best else "grey", bold=j == best))
    return marks.diagram(drawn, width=margin + len(times) * (width + gap) - gap + 2, height=top + 13)
