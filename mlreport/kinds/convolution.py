"""One filter of a convolutional layer, with its activation and pooling, in exact arithmetic.

The kernel is not flipped unless `flip` is set. The channels' results are summed, so the output is always one matrix.
Cells that a last whole window does not reach are dropped.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from mlreport.base.faults import under
from mlreport.base.numbers import Style, show
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.windows import Padding, Size, WindowSymbols, positions
from mlreport.figures import marks
from mlreport.kinds import Context, Exact, Fault, KindOptions, Schema, Symbol
from mlreport.versions import Sampler, like
from mlreport.working import Term, given, maximum, mean, named, relu, sigmoid, step, subtotal, tanh, value_of
from mlreport.working.symbols import indexed

ACTIVATIONS = {"relu": relu, "sigmoid": sigmoid, "tanh": tanh, "step": step}
POOLINGS = {"max": lambda window: maximum(*window.flat), "mean": lambda window: mean(window.flat)}
OWN_MEANING = ("input", "kernel", "bias", "activation")
PANEL_WIDTH, CELL_HEIGHT, MOST_DRAWN_ROWS = 210, 20, 10

Matrix = Annotated[list[Annotated[list[Exact], Field(min_length=1)]], Field(min_length=1)]
Channels = Matrix | Annotated[list[Matrix], Field(min_length=1)]


class Symbols(WindowSymbols):
    input: Symbol = "x"
    """The input."""
    filter: Symbol = "k"
    """The kernel."""
    bias: Symbol = "b"
    """The bias."""
    sum: Symbol = "z"
    """The feature map before the activation."""
    activation: Symbol = "a"
    """The feature map after it."""
    pooled: Symbol = "p"
    """The pooled map."""


class Pool(Schema):
    size: Size
    """The side of the pooling window."""
    stride: Size | None = None
    """How far it moves. Default: its size."""
    take: Literal["max", "mean"] = "max"
    """What it takes from each window."""


class Options(KindOptions):
    input: Channels
    """A matrix, as a list of rows; or a list of such channels."""
    kernel: Channels | None = None
    """A matrix for each channel of the input. Without one, the input is only pooled."""
    stride: Size = 1
    """How far the kernel moves, across and down."""
    padding: Padding = 0
    """How many rows or columns of zeros are added on each side."""
    dilation: Size = 1
    """How far apart the cells under the kernel are."""
    bias: Exact = Fraction(0)
    """What is added to every sum."""
    flip: bool = False
    """Whether the kernel is turned through 180°, as in signal processing."""
    activation: Literal["linear", "relu", "sigmoid", "tanh", "step"] = "linear"
    """The function applied to every sum. `step` is 1 above zero, and otherwise 0."""
    pool: Pool | None = None
    """The pooling that follows."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Slide:
    """A window's way over some channels, which include any padding."""

    channels: np.ndarray
    size: tuple[int, ...]
    stride: int
    dilation: int
    shape: list[Term]  # how many places it takes, down and across

    @property
    def places(self) -> list[tuple[int, ...]]:
        return list(np.ndindex(*map(int, self.shape)))

    def covered(self, place: tuple[int, ...]) -> list[range]:
        """The rows and the columns under the window."""
        starts = zip((index * self.stride for index in place), self.size, strict=True)
        return [range(start, start + size * self.dilation, self.dilation) for start, size in starts]

    def window(self, place: tuple[int, ...]) -> np.ndarray:
        rows, columns = self.covered(place)
        return self.channels[:, rows][:, :, columns]

    def map(self, name: str, rule: Any) -> np.ndarray:
        return named(name, np.array([rule(self.window(place)) for place in self.places]).reshape(*map(int, self.shape)))

    @property
    def drops_cells(self) -> bool:
        last = self.covered(self.places[-1])
        return any(cells[-1] + 1 < length for cells, length in zip(last, self.channels.shape[1:], strict=True))


@dataclass
class Working:
    convolving: Slide | None
    kernel: np.ndarray | None  # as it is laid on the input
    pooling: Slide | None


@dataclass
class Result:
    sums: Any
    """The feature map with its bias, before the activation. Without a kernel, it is the input."""
    output: Any
    """The feature map after the activation."""
    shape: list[int]
    """Its height and width."""
    pooled: Any
    """The output after pooling, if there is any."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    symbols, x = options.symbols, _channels(options.input, "input")
    k = _channels(options.kernel, "kernel") if options.kernel else None
    _check(options, context.written, x, k)
    facts = {"channels": x, "kernels": k, "pool_stride": options.pool and (options.pool.stride or options.pool.size)}
    x, convolving, pooling = given(symbols.input, x), None, None
    z = x[0]
    if k is not None:
        k = given(symbols.filter, k)[:, ::-1, ::-1] if options.flip else given(symbols.filter, k)
        convolving = _slide("kernel", x, k.shape[1:], options.stride, symbols, options.padding, options.dilation)
        bias = [given(symbols.bias, options.bias)] if options.bias else []
        z = convolving.map(symbols.sum, lambda window: sum([*_channel_sums(k * window), *bias]))
    a = z if options.activation == "linear" else named(symbols.activation, ACTIVATIONS[options.activation](z))
    pooled = None
    if pool := options.pool:
        pooling = _slide("pool", a[np.newaxis], (pool.size, pool.size), pool.stride or pool.size, symbols)
        pooled = pooling.map(symbols.pooled, POOLINGS[pool.take])
    return Result(z, a, list(a.shape), pooled, facts, Working(convolving, k, pooling))


def _channel_sums(products: np.ndarray) -> list[Any]:
    sums = [sum(channel.flat) for channel in products]
    return list(map(subtotal, sums)) if len(sums) > 1 else sums


def _slide(
    option: str,
    x: np.ndarray,
    size: tuple[int, ...],
    stride: int,
    symbols: Symbols,
    padding: int = 0,
    dilation: int = 1,
) -> Slide:
    with under(option):
        shape = [
            named(indexed(name, ["out"]), positions(given(name, length), side, stride, symbols, padding, dilation))
            for name, length, side in zip((symbols.height, symbols.width), x.shape[1:], size, strict=True)
        ]
    height, width = (length + 2 * padding for length in x.shape[1:])
    products = int(shape[0] * shape[1]) * size[0] * size[1]
    check_size(len(x) * (height * width + 2 * products), "input", "use a smaller input, or less padding")
    padded = np.full((len(x), height, width), Fraction(0))
    padded[:, padding : height - padding, padding : width - padding] = x
    return Slide(padded, size, stride, dilation, shape)


def _channels(typed: list[Any], option: str) -> np.ndarray:
    """An array by channel, row and column."""
    has_channels = isinstance(typed[0][0], list)
    channels = typed if has_channels else [typed]
    height, width = len(channels[0]), len(channels[0][0])
    for c, channel in enumerate(channels):
        if len(channel) != height:
            cause = f"this channel has {len(channel)} rows, and the first has {height}"
            raise Fault(cause, "give every channel the same size", key=(option, c))
        for i, row in enumerate(channel):
            if len(row) != width:
                key = (option, c, i) if has_channels else (option, i)
                raise Fault(f"this row has {len(row)} numbers, and the first has {width}", "make them equal", key=key)
    check_size(len(channels) * height * width, option, f"use a smaller `{option}`")
    return np.array(channels, dtype=object)


def _check(options: Options, written: frozenset[str], x: np.ndarray, k: np.ndarray | None) -> None:
    if k is not None:
        if len(k) != len(x):
            cause = f"the kernel's channels number {len(k)}, and the input's {len(x)}"
            raise Fault(cause, "give the kernel a matrix for each channel of the input", key=("kernel",))
        return
    if not options.pool:
        raise Fault("there is nothing to do to the input", "add a `kernel`, a `pool` or both", key=("input",))
    if len(x) > 1:
        raise Fault("pooling alone takes one channel", "make an experiment for each, or add a `kernel`", key=("input",))
    for name in sorted(written & {"stride", "padding", "dilation", "bias", "flip"}):
        hint = "move it into `pool`" if name == "stride" else "remove it, or add a `kernel`"
        raise Fault(f"`{name}` has no effect without a kernel", hint, key=(name,))


def windows(slide: Slide, padding: int, digits: int) -> list[marks.Mark]:
    """The window's first two places on the first channel, or on as much of it as fits."""
    height, width = slide.channels.shape[1:]
    corner = slide.channels[0, :MOST_DRAWN_ROWS, : PANEL_WIDTH // CELL_HEIGHT]
    texts = [[show(value_of(cell), Style(digits=digits)).text for cell in row] for row in corner]
    cell_width = max(CELL_HEIGHT, *(marks.text_width(text) + 6 for row in texts for text in row))
    rows, columns = len(corner), min(corner.shape[1], max(1, int(PANEL_WIDTH // cell_width)))
    panels = []
    for place in slide.places[:2]:
        (covered_rows, covered_columns), cells = slide.covered(place), []
        for i, j in np.ndindex(rows, columns):
            is_covered = i in covered_rows and j in covered_columns
            is_padding = not (padding <= i < height - padding and padding <= j < width - padding)
            tint: marks.Series = 0 if is_covered else "grey" if is_padding else ""
            x, y = (j + 0.5) * cell_width + 2, (rows - i - 0.5) * CELL_HEIGHT + 2
            cells.append(marks.node(x, y, texts[i][j], cell_width, CELL_HEIGHT, tint, bold=is_covered))
        cells.sort(key=lambda cell: cell["bold"])  # bold borders are drawn last
        edges = [marks.note(columns * cell_width + 9, rows * CELL_HEIGHT / 2, "…")] * (columns < width)
        edges += [marks.note(columns * cell_width / 2, -6, "…")] * (rows < height)
        panels.append(marks.diagram(cells, edges, width=columns * cell_width + 18, height=rows * CELL_HEIGHT + 4))
    return panels


def _from_its_own_values(typed: Any, sampler: Sampler) -> Any:
    """An image of a few levels, such as 0 and 1, keeps to them. Any other has numbers like those typed."""
    cells = np.array(typed, dtype=object)
    levels = sorted(set(cells.flat))
    if not 1 < len(levels) <= 3 or cells.size < 9:
        return like(typed, sampler)
    fresh = [sampler.dice.choice(levels) if sampler.changes() else cell for cell in cells.flat]
    return np.array(fresh, dtype=object).reshape(cells.shape).tolist()


FIGURES = (windows,)
VARIES = {"input": _from_its_own_values}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The kernel stays, since it is often a named filter. An activation meets the signs that it met."""
    sums = [cell for row in result["sums"] for cell in row]
    has_activation = result["given"]["activation"] != "linear"
    return {"signs": has_activation and (min(sums) < 0, max(sums) > 0)}
