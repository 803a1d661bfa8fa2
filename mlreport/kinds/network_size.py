"""The output shape, the parameters, and the units and connections of each layer of a neural network.

A layer is `{conv: FILTERS, size: 3}`, `{pool: SIZE}`, `{dense: UNITS}`, `batch_norm` or `flatten`. A dense layer
flattens its input itself. Sizes round down. Batch normalisation has two parameters for each channel or unit.
"""

from dataclasses import dataclass
from math import prod
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.base.faults import under
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.windows import Padding, Size, WindowSymbols, positions
from mlreport.figures import marks
from mlreport.kinds import Context, Fault, KindOptions, Schema, Symbol
from mlreport.versions import AtMost, Sampler
from mlreport.working import Term, ceil, given, known, named

OWN_MEANING = ("input", "layers", "biases")
SETTINGS = {
    "conv": {"size", "stride", "padding", "dilation", "biases"},
    "pool": {"stride", "padding"},
    "dense": {"biases"},
}
OPERATIONS_IN_A_LAYER = 100


class Symbols(WindowSymbols):
    channels: Symbol = "C"
    """The channels of a layer's input."""
    filters: Symbol = "K"
    """A convolutional layer's filters."""
    units: Symbol = "n"
    """A number of units."""


class Layer(Schema):
    conv: Size | None = None
    """A convolutional layer's number of filters."""
    pool: Size | None = None
    """The side of a pooling layer's window."""
    dense: Size | None = None
    """A dense layer's number of units."""
    size: Size | None = None
    """The side of a convolution's kernel."""
    stride: Size | None = None
    """Default: 1 for a convolution, and the window's side for pooling."""
    padding: Padding | Literal["same", "valid"] | None = None
    """The zeros on each side. `same` pads so that only the stride shrinks the output. Default: 0, which is `valid`."""
    dilation: Size | None = None
    """How far apart the cells under a kernel are. Default: 1."""
    biases: bool | None = None
    """Whether this layer has biases. Default: the network's."""


class Options(KindOptions):
    input: Size | Annotated[list[Size], Field(min_length=1, max_length=3)]
    """The number of features; or an image's height, width and channels (1 if left out)."""
    layers: Annotated[list[Layer | Literal["batch_norm", "flatten"]], Field(min_length=1)]
    """The layers, from the input on."""
    biases: bool = True
    """Whether each filter and each dense unit has a bias."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Settings:
    """A layer with its defaults filled in."""

    number: int
    type: str
    count: int = 0  # of filters or units
    size: int = 1
    stride: int = 1
    padding: Any = 0
    dilation: int = 1
    biases: bool = False


@dataclass
class Sized:
    settings: Settings
    before: list[Term]
    shape: list[Term]
    parameters: Term
    fan_in: Term | None = None  # the weights and bias of one filter or unit

    @property
    def units(self) -> Term:
        return named("units", prod(self.shape))

    @property
    def connections(self) -> Term:
        return named("connections", self.units * self.fan_in) if self.fan_in else known("connections", 0)

    @property
    def rounds_down(self) -> bool:
        layer = self.settings
        if layer.type not in ("conv", "pool") or layer.padding == "same":
            return False
        span = layer.dilation * (layer.size - 1) + 1
        return any((int(side) + 2 * layer.padding - span) % layer.stride for side in self.before[:2])


@dataclass
class Working:
    layers: list[Sized]

    @property
    def weighted(self) -> list[Sized]:
        return [layer for layer in self.layers if layer.fan_in]

    @property
    def largest(self) -> Sized:
        return max(self.layers, key=lambda layer: layer.parameters)

    @property
    def largest_share(self) -> Term:
        return self.largest.parameters / sum(layer.parameters for layer in self.layers)

    @property
    def rounded(self) -> list[int]:
        return [layer.settings.number for layer in self.layers if layer.rounds_down]


@dataclass
class Result:
    shapes: list[list[Term]]
    """Each layer's output: height, width and channels, or a number of units."""
    parameters: list[Term]
    """Each layer's trainable parameters."""
    total: Term
    """Their sum."""
    flattened: Term | None
    """The number of values in the last feature maps, if the input is an image."""
    units: list[Term]
    """The number of values in each layer's output."""
    connections: list[Term]
    """The connections into each convolutional or dense layer, those from biases included; 0 for other layers."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    check_size(OPERATIONS_IN_A_LAYER * len(options.layers), "layers", "use fewer layers")
    symbols, sides = options.symbols, options.input if isinstance(options.input, list) else [options.input]
    sides = [*sides, 1] if len(sides) == 2 else sides
    names = [symbols.height, symbols.width, symbols.channels] if len(sides) == 3 else [symbols.units]
    shape, layers = list(map(given, names, sides)), []
    for place, layer in enumerate(options.layers):
        with under("layers", place):
            layers.append(_sized(_settings(place + 1, layer, options.biases), shape, symbols))
        shape = layers[-1].shape
    counts = [layer.parameters for layer in layers]
    images = [one for layer in layers for one in (layer.before, layer.shape) if len(one) == 3]
    settings = [layer.settings for layer in layers]
    facts = {
        "shape": sides,
        "settings": settings,
        "types": {layer.type for layer in settings},
        "same": any(layer.padding == "same" for layer in settings),
        "dilated": any(layer.dilation > 1 for layer in settings),
        "any_biases": any(layer.biases for layer in settings),
        "exceptions": any(layer.count and layer.biases != options.biases for layer in settings),
    }
    return Result(
        shapes=[layer.shape for layer in layers],
        parameters=counts,
        total=named("total", sum([count for count in counts if count] or counts[:1])),
        flattened=named("length", prod(images[-1])) if images else None,
        units=[layer.units for layer in layers],
        connections=[layer.connections for layer in layers],
        given=facts,
        working=Working(layers),
    )


def _settings(number: int, layer: Layer | str, biases: bool) -> Settings:
    if isinstance(layer, str):
        return Settings(number, layer)
    types = [name for name in SETTINGS if getattr(layer, name)]
    if len(types) != 1:
        raise Fault("a layer needs exactly one of `conv`, `pool` and `dense`", "write it as in {dense: 10}")
    for name in sorted(layer.model_fields_set - SETTINGS[types[0]] - {*types}):
        raise Fault(f"a `{types[0]}` layer has no `{name}`", "remove it", key=(name,))
    if layer.conv and not layer.size:
        raise Fault("a `conv` layer needs its kernel's `size`", "write it as in {conv: 16, size: 3}")
    return Settings(
        number,
        type=types[0],
        count=layer.conv or layer.dense or 0,
        size=layer.size or layer.pool or 1,
        stride=layer.stride or layer.pool or 1,
        padding=0 if layer.padding in (None, "valid") else layer.padding,
        dilation=layer.dilation or 1,
        biases=not layer.pool and (biases if layer.biases is None else layer.biases),
    )


def _sized(layer: Settings, before: list[Term], symbols: Symbols) -> Sized:
    nothing = known("parameters", 0)
    if layer.type == "batch_norm":
        return Sized(layer, before, before, named("parameters", 2 * before[-1]))
    if layer.type == "flatten":
        return Sized(layer, before, [named(symbols.units, prod(before))], nothing)
    if layer.type == "dense":
        shape, inputs = [given(symbols.units, layer.count)], named(symbols.units, prod(before))
    elif len(before) < 3:
        cause = f"a `{layer.type}` layer needs an image, and its input is a vector of {int(before[0]):,}"
        raise Fault(cause, "put it before any `dense` or `flatten`, and give `input` as [height, width, channels]")
    else:
        height, width = (named(side.symbol, _side(side, layer, symbols)) for side in before[:2])
        if layer.type == "pool":
            return Sized(layer, before, [height, width, before[2]], nothing)
        shape = [height, width, given(symbols.filters, layer.count)]
        inputs = given(symbols.window, layer.size) ** 2 * before[2]
    fan_in = inputs + 1 if layer.biases else inputs
    return Sized(layer, before, shape, named("parameters", fan_in * shape[-1]), named("inputs", fan_in))


def _side(length: Term, layer: Settings, symbols: Symbols) -> Term:
    if layer.padding == "same":
        return ceil(length / given(symbols.stride, layer.stride))
    return positions(length, layer.size, layer.stride, symbols, layer.padding, layer.dilation)


def by_layer(counts: list[Term], x: str, y: str) -> marks.Mark:
    return marks.panel(marks.bars(range(1, len(counts) + 1), counts), x=x, y=y, xscale="whole", height=110)


def _about(count: int, sampler: Sampler) -> int:
    """From half to twice as many, and about as round a number."""
    unit = next(unit for unit in (100, 32, 10, 8, 4, 2, 1) if count % unit == 0 and count >= min(4 * unit, unit**2))
    return unit * sampler.dice.between(max(2, count // unit // 2), max(6, 2 * count // unit))


def _another_input(typed: Any, sampler: Sampler) -> Any:
    """A square image stays square, and keeps its channels."""
    if not isinstance(typed, list):
        return _about(typed, sampler)
    sides = {
        side: _about(side, sampler) if side > 1 and sampler.changes() else side for side in dict.fromkeys(typed[:2])
    }
    return [*(sides[side] for side in typed[:2]), *typed[2:]]


def _other_widths(typed: list[Any], sampler: Sampler) -> list[Any]:
    """Filters and hidden units vary. Windows stay, and so does a last dense layer, which the task decides."""
    layers = [dict(layer) if isinstance(layer, dict) else layer for layer in typed]
    for layer in layers:
        for key in ("conv", "dense") if layer is not layers[-1] else ("conv",):
            if isinstance(layer, dict) and layer[key]:
                layer[key] = _about(layer[key], sampler)
    return layers


FIGURES = (by_layer,)
VARIES = {"input": _another_input, "layers": _other_widths}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Sizes round down only if they did, and the same type of layer has the most parameters."""
    working = result["working"]
    return {"rounding": AtMost(len(working.rounded)), "largest layer": working.largest.settings.type}
