"""Kernels, with the options that choose one, and the Gram matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field

from mlreport.base.faults import Fault
from mlreport.base.schema import Exact
from mlreport.by_hand.inputs import positive
from mlreport.experiments.options import Context, DataOptions
from mlreport.working import exp, given, named, subtotal
from mlreport.working.symbols import indexed

KERNEL_OPTIONS = ("kernel", "degree", "constant", "gamma")


class KernelOptions(DataOptions):
    kernel: Literal["linear", "polynomial", "rbf"] = "linear"
    """x·z, (x·z + `constant`)^`degree`, or exp(−`gamma` ‖x − z‖²)."""
    degree: Annotated[int, Field(ge=1, le=10)] = 2
    """For the polynomial kernel."""
    constant: Exact = Fraction(1)
    """For the polynomial kernel: 0 or more."""
    gamma: Annotated[Exact, AfterValidator(positive)] = Fraction(1)
    """For the RBF kernel. A Gaussian kernel of width σ has 1/(2σ²)."""


@dataclass
class Kernel:
    """It takes terms, or for a figure arrays of floats."""

    name: str
    constant: Any
    degree: int
    gamma: Any
    exp: Callable[[Any], Any] = exp

    def __call__(self, one: Any, other: Any) -> Any:
        pairs = list(zip(one, other, strict=True))
        if self.name == "rbf":
            return self.exp(subtotal(-self.gamma * sum((a - b) ** 2 for a, b in pairs)))
        dot = sum(a * b for a, b in pairs)
        return dot if self.name == "linear" else subtotal(dot + self.constant if self.constant else dot) ** self.degree

    def gram(self, x: np.ndarray) -> np.ndarray:
        matrix = np.empty((len(x), len(x)), dtype=object)
        for i, j in combinations_with_replacement(range(len(x)), 2):
            matrix[i, j] = matrix[j, i] = named(indexed("K", [i + 1, j + 1]), self(x[i], x[j]))
        return matrix


def read_kernel(options: KernelOptions, context: Context) -> Kernel:
    if options.constant < 0:
        raise Fault("with a negative `constant` this is not a kernel", "make it 0 or more", key=("constant",))
    for option, kernel in [("degree", "polynomial"), ("constant", "polynomial"), ("gamma", "rbf")]:
        if option in context.written and options.kernel != kernel:
            hint = f"add `kernel: {kernel}`, or remove it"
            raise Fault(f"`{option}` is for the {kernel} kernel", hint, key=(option,))
    return Kernel(options.kernel, given("c", options.constant), options.degree, given("gamma", options.gamma))
