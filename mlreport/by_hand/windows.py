"""A window that slides over an image, as in convolution and pooling."""

from typing import Annotated, Any

from pydantic import Field

from mlreport.base.faults import Fault
from mlreport.base.schema import Schema
from mlreport.experiments.options import Symbol
from mlreport.working import floor, given

Size = Annotated[int, Field(ge=1, le=10**6)]
Padding = Annotated[int, Field(ge=0, le=10**6)]


class WindowSymbols(Schema):
    height: Symbol = "H"
    """An image's height."""
    width: Symbol = "W"
    """Its width."""
    window: Symbol = "F"
    """The side of a kernel or a pooling window."""
    stride: Symbol = "S"
    """The stride."""
    padding: Symbol = "P"
    """The padding on each side."""
    dilation: Symbol = "D"
    """The dilation."""


def positions(length: Any, size: int, stride: int, symbols: WindowSymbols, padding: int = 0, dilation: int = 1) -> Any:
    """How many places a window takes along one side of an image, as a term."""
    padded = length + 2 * given(symbols.padding, padding) if padding else length
    span = given(symbols.window, size)
    if dilation > 1:
        span = given(symbols.dilation, dilation) * (span - 1) + 1
    if span > padded:
        cause = f"the window spans {int(span):,} cells, and its input has only {int(padded):,} that way"
        raise Fault(cause + " with its padding" * bool(padding), "use a smaller window, or a larger input")
    return floor((padded - span) / given(symbols.stride, stride)) + 1
