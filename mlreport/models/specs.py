"""The models as a config names them: their options, and nothing that needs numpy."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, ClassVar, Literal, Self, Union

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    SerializeAsAny,
    ValidationError,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from mlreport.base.faults import Fault, suggest
from mlreport.base.schema import Label, Real, Schema, validate
from mlreport.data.task import Task
from mlreport.models.values import Value, flow

Penalty = Annotated[Real, Field(ge=0, le=1e30)]
Depth = Annotated[
    Annotated[int, Field(ge=0, le=10_000)] | None,
    BeforeValidator(lambda value: None if str(value).lower() in ("none", "null") else value),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 0}, {"enum": ["none", None]}]}),
]
Units = Annotated[int, Field(ge=1, le=1000)]
Members = Annotated[int, Field(ge=1, le=2000)]
Features = Annotated[int, Field(ge=1)] | Literal["all", "auto"]


class Spec(Schema):
    """A model and its options."""

    name: str
    task: ClassVar[Task | None] = None
    """The one task that this model does, or None if it does either."""
    directions: ClassVar[dict[str, int]] = {}

    def flexibility(self, option: str) -> int:
        """+1 if a larger value makes the model more flexible, −1 if less, 0 if neither or unknown."""
        return self.directions.get(option, 0)

    def options(self) -> dict[str, Any]:
        """Every option as plain data, by its name in the config."""
        return self.model_dump(by_alias=True, exclude={"name"})

    def with_option(self, option: str, value: object) -> Self:
        """A copy with one option changed. A fault's key is the option."""
        own = dict(zip(self.keys(), (getattr(self, field) for field in type(self).model_fields), strict=True))
        del own["name"]
        if option not in own:
            raise Fault(f"`{option}` is not an option of `{self.name}`", suggest(option, own), key=(option,))
        return validate(type(self), own | {option: value})

    def line(self) -> str:
        """What to type after `model:` to get this model, leaving out the defaults."""
        fields = type(self).model_fields
        changed = [
            f"{field.alias or name}: {flow(getattr(self, name))}"
            for name, field in fields.items()
            if getattr(self, name) != field.default
        ]
        return f"{{name: {self.name}, {', '.join(changed)}}}" if changed else self.name

    def __str__(self) -> str:
        return self.line()


def parse(raw: object) -> Spec:
    """The spec that a name or a mapping stands for. Errors are pydantic's, so that they keep their place."""
    if isinstance(raw, Spec):
        return raw
    given = {"name": raw} if isinstance(raw, str) else raw
    if not isinstance(given, dict):
        raise ValueError("should be a model's name, or a mapping such as {name: linear, degree: 2}")
    if "estimator" in given:
        return _typed(Estimator, given)
    if "name" not in given:
        raise ValueError("needs a `name`, as in {name: linear, degree: 2}, or an `estimator`")
    if str(given["name"]).lower() == "ridge":
        raise ValueError("is written with `linear` for ridge regression, as in {name: linear, lambda: 1}")
    if "." in str(given["name"]):
        raise ValueError(f"takes a class as an `estimator`, as in {{estimator: {given['name']}}}")
    if str(given["name"]) not in MODELS:
        error = _unknown(() if isinstance(raw, str) else ("name",), given["name"], "should be a known model", MODELS)
        raise ValidationError.from_exception_data("model", [error])
    return _typed(MODELS[given["name"]], given)


def _typed(spec: type[Spec], given: dict[str, Any]) -> Spec:
    keys = [key for key in spec.keys() if key != "name"]  # noqa: SIM118
    try:
        return spec.model_validate(given)
    except ValidationError as failure:
        cause = f"is not an option of `{spec.model_fields['name'].default}`"
        errors = [
            _unknown(error["loc"], error["loc"][-1], cause, keys)
            if error["type"] == "extra_forbidden"
            else {**error, "type": PydanticCustomError(error["type"], error["msg"], error.get("ctx"))}
            for error in failure.errors()
        ]
        raise ValidationError.from_exception_data("model", errors) from None  # type: ignore[arg-type]


def _unknown(place: tuple[str | int, ...], word: object, cause: str, choices: Iterable[str]) -> Any:
    expected = ", ".join(f"'{choice}'" for choice in choices)
    return {"type": PydanticCustomError("unknown", cause, {"expected": expected}), "loc": place, "input": word}


Part = Annotated[SerializeAsAny[Spec], BeforeValidator(parse), WithJsonSchema({"type": ["string", "object"]})]


class Polynomial(Spec):
    """What linear and logistic regression share."""

    directions = {"degree": +1, "lambda": -1}  # noqa: RUF012
    degree: int = Field(1, ge=0, le=30)
    """The highest power of the features, with all cross terms. 0 is a constant."""
    penalty: Penalty = Field(0.0, alias="lambda")
    """The penalty on the squared weights of the standardised features. The intercept is never penalised."""


class Linear(Polynomial):
    """Least squares on polynomial features: ridge regression if `lambda` is above 0."""

    task = "regression"
    name: Literal["linear"] = "linear"


class Logistic(Polynomial):
    """Logistic regression on polynomial features, with a softmax for three classes or more."""

    task = "classification"
    name: Literal["logistic"] = "logistic"


class Perceptron(Spec):
    """The perceptron on standardised features, with one unit a class for three classes or more."""

    task = "classification"
    directions = {"epochs": +1}  # noqa: RUF012
    name: Literal["perceptron"] = "perceptron"
    epochs: int = Field(50, ge=1, le=100_000)
    """The most passes over the training examples. Training ends after a pass with no mistake."""
    shuffle: bool = True
    """Whether the examples are put in a random order first."""


class Network(Spec):
    """A multilayer network on standardised features, trained by L-BFGS."""

    directions = {"hidden": +1, "lambda": -1, "iterations": +1}  # noqa: RUF012
    name: Literal["mlp"] = "mlp"
    hidden: Units | Annotated[list[Units], Field(min_length=1, max_length=8)] = 8
    """The number of hidden units, or a list with a number for each hidden layer."""
    penalty: Penalty = Field(0.01, alias="lambda")
    """The penalty on the squared weights. Biases are never penalised."""
    activation: Literal["tanh", "relu", "sigmoid"] = "tanh"
    """The function of the hidden units."""
    iterations: int = Field(500, ge=1, le=100_000)
    """The most steps that training may take."""

    @property
    def widths(self) -> list[int]:
        return self.hidden if isinstance(self.hidden, list) else [self.hidden]


class Tree(Spec):
    """A decision tree of yes-or-no splits, chosen by squared error or by Gini impurity."""

    directions = {"max_depth": +1, "min_leaf": -1, "features": +1}  # noqa: RUF012
    name: Literal["tree"] = "tree"
    max_depth: Depth = None
    """The most splits from the root to a leaf. With `none`, the tree grows until its leaves are pure."""
    min_leaf: int = Field(1, ge=1, le=10**9)
    """The fewest training examples in a leaf."""
    features: Features = "all"
    """How many features, drawn at random, each split chooses among: a number, `all`, or `auto` as for a forest."""


class Forest(Spec):
    """A random forest: bagged trees, in which each split chooses among a few of the features."""

    directions = Tree.directions | {"members": -1}
    name: Literal["forest"] = "forest"
    members: Members = 100
    """The number of trees."""
    max_depth: Depth = None
    """The most splits from the root to a leaf. With `none`, each tree grows until its leaves are pure."""
    min_leaf: int = Field(1, ge=1, le=10**9)
    """The fewest training examples in a leaf, counting an example as often as it was drawn."""
    features: Features = "auto"
    """How many features each split chooses among. `auto`: about a third, or for classes the square root."""

    @property
    def model(self) -> Tree:
        """The model that is bagged."""
        return Tree(max_depth=self.max_depth, min_leaf=self.min_leaf, features=self.features)


class Neighbours(Spec):
    """k nearest neighbours, by Euclidean distance between standardised features."""

    directions = {"k": -1}  # noqa: RUF012
    name: Literal["knn"] = "knn"
    k: int = Field(5, ge=1)
    """The number of neighbours. Of examples equally far away, the earlier is taken."""


class Wrapper(Spec):
    """A model built round another, whose options can be set through it."""

    model: Part

    @property
    def task(self) -> Task | None:  # type: ignore[override]
        return self.model.task

    def flexibility(self, option: str) -> int:
        return -1 if option == "members" else self.model.flexibility(option)

    def with_option(self, option: str, value: object) -> Self:
        if option in type(self).model_fields:
            return super().with_option(option, value)
        return super().with_option("model", self.model.with_option(option, value))


class Bagging(Wrapper):
    """The mean prediction of one model fitted to many bootstrap samples of the training examples."""

    name: Literal["bagging"] = "bagging"
    model: Part = Field(default_factory=lambda: parse("tree"))
    """The model that is bagged; a tree by default. Its options can be varied too."""
    members: Members = 25
    """The number of bootstrap samples."""


class Log(Wrapper):
    """A model fitted to the logarithm of a skewed target. Predictions and errors stay in the target's own units."""

    name: Literal["log"] = "log"
    model: Part = Field(default_factory=lambda: parse("linear"))
    """The model that is fitted; `linear` by default. Its options can be varied too."""
    columns: list[Label] = Field([])
    """Features to take logarithms of too."""

    @property
    def task(self) -> Task:  # type: ignore[override]
        return "regression"


class Stacking(Spec):
    """A linear or logistic model that learns to combine other models, from their out-of-fold predictions."""

    directions = {"lambda": -1}  # noqa: RUF012
    name: Literal["stacking"] = "stacking"
    models: list[Part] = Field(min_length=2, max_length=20)
    """The models to combine."""
    folds: int = Field(5, ge=2, le=20)
    """The number of folds of the training examples that give the out-of-fold predictions."""
    penalty: Penalty = Field(1.0, alias="lambda")
    """The `lambda` of the model that combines them."""

    @property
    def task(self) -> Task | None:  # type: ignore[override]
        return next((model.task for model in self.models if model.task), None)


def _dotted(path: str) -> str:
    if "." not in path or not all(part.isidentifier() for part in path.split(".")):
        raise ValueError("should be a module and a name in it, as in `sklearn.svm.SVC`")
    return path


class Estimator(Spec):
    """Your own model: anything with scikit-learn's `fit` and `predict`. Naming one runs its code."""

    name: Literal["estimator"] = "estimator"
    estimator: Annotated[str, AfterValidator(_dotted)]
    """A class, or a function that returns a model: `sklearn.svm.SVC`, or `my_models.Thing` beside the config."""
    arguments: dict[str, Value] = Field({}, alias="options")
    """Its keyword arguments. Numbers, `true`, `false` and `none` are typed; anything else is text."""
    input: Literal["auto", "array", "frame"] = "auto"
    """`frame` gives it a pandas data frame and the labels as typed. `auto` does if it picks columns by name."""
    _make: Callable[..., Any] | None = PrivateAttr(None)
    _user_errors: Callable[[], AbstractContextManager[None]] = PrivateAttr(nullcontext)

    def options(self) -> dict[str, Any]:
        return dict(self.arguments)

    def with_option(self, option: str, value: object) -> Self:
        typed = validate(Estimator, {"estimator": self.estimator, "options": self.arguments | {option: value}})
        return self.model_copy(update={"arguments": typed.arguments})

    def line(self) -> str:
        options = f", options: {flow(self.arguments)}" if self.arguments else ""
        form = "" if self.input == "auto" else f", input: {self.input}"
        return f"{{estimator: {self.estimator}{options}{form}}}"


MODELS: dict[str, type[Spec]] = {
    spec.model_fields["name"].default: spec
    for spec in (Linear, Logistic, Perceptron, Network, Tree, Forest, Neighbours, Bagging, Stacking, Log)
}
_Typed = Union[Literal[tuple(MODELS)], *MODELS.values(), Estimator]  # type: ignore[valid-type]
Model = Annotated[SerializeAsAny[Spec], BeforeValidator(parse, json_schema_input_type=_Typed)]
