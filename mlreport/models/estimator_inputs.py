"""One fit's features and labels, in the form that a user's estimator expects."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.data.labels import class_order
from mlreport.data.sample import Sample
from mlreport.models.values import typed


def as_typed(texts: Sequence[str]) -> np.ndarray:
    """Whole numbers if all are, truth values if all are, and otherwise the text."""
    values = [typed(text) for text in texts]
    values = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    alike = {type(value) for value in values} in ({int}, {bool}) and len(set(values)) == len(values)
    return np.array(values) if alike else np.array(texts, dtype=object)


def numbered(classes: Sequence[str]) -> np.ndarray:
    """Each class's place in sorted order."""
    order = class_order(classes)
    return np.array([order.index(label) for label in classes])


def data_frame(X: np.ndarray, sample: Sample, columns: np.ndarray) -> Any:
    """Rows of these columns of the sample, under the table's own names and with its categories decoded."""
    try:
        import pandas
    except ImportError:
        raise Fault("this estimator takes a data frame, which needs pandas", "run `pip install pandas`") from None
    places: dict[str, list[int]] = {}
    for place, column in enumerate(columns):
        places.setdefault(sample.sources[column], []).append(place)
    frame = {}
    for source, own in places.items():
        names = [sample.names[column] for column in columns[own]]
        if names == [source]:
            frame[source] = X[:, own[0]]
        else:
            levels = as_typed([name.removeprefix(f"{source} = ") for name in names])
            frame[source] = levels[X[:, own].argmax(axis=1)]
    return pandas.DataFrame(frame)
