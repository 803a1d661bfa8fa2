"""A dataset's entry in the config."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from mlreport.base.faults import Fault, raise_all
from mlreport.base.schema import Label, Names, Real, Schema, listed, validate

MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
IN_MEMORY = ("in memory",)  # in an entry from the Python API, the key of its table. No config can spell it

Size = Annotated[Real, Field(ge=-1e12, le=1e12)]
Cell = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean", "null"]})]

_TABLE = ("target", "features", "positive", "split", "group", "time", "missing", "gaps", "categories", "decimal")
_DRAWN = ("generate", "n", "noise", "seed", "irrelevant", "features")
OPTIONS = {
    "rows": ("columns", "rows", *_TABLE),
    "memory": _TABLE[:-1],
    "text": ("file", "header", "separator", "encoding", *_TABLE),
    "spreadsheet": ("file", "header", "sheet", *_TABLE),
    "arff": ("file", "encoding", *_TABLE[:-1]),
    "sine": (*_DRAWN, "frequency"),
    "polynomial": (*_DRAWN, "coefficients"),
    "plane": (*_DRAWN, "coefficients", "dimensions"),
    "blobs": (*_DRAWN, "positive", "shares", "centres", "classes", "dimensions"),
    "moons": (*_DRAWN, "positive", "shares"),
    "circles": (*_DRAWN, "positive", "shares"),
    "xor": (*_DRAWN, "positive", "shares"),
}


class DatasetSpec(Schema):
    """A table of examples: typed in as `columns` and `rows`, read from a `file`, or drawn by `generate`."""

    columns: Annotated[Names, Field(min_length=1, max_length=MAX_COLUMNS)] | None = None
    """The names of the columns of `rows`."""
    rows: Annotated[list[Annotated[list[Cell], BeforeValidator(listed)]], Field(min_length=1)] | None = None
    """The examples, each a list with a value for every column."""
    file: Annotated[str, Field(min_length=1)] | None = None
    """A file of delimited text, a spreadsheet (xlsx, ods) or an arff file, by its path from the config."""
    generate: Literal["sine", "polynomial", "plane", "blobs", "moons", "circles", "xor"] | None = None
    """A teaching set to draw at random."""

    target: Label | None = None
    """The column to predict. Default: the last."""
    features: Annotated[Names, Field(min_length=1)] | None = None
    """The columns to predict from. Default: all others, less `split`, `group`, `time` and a leading `id` column."""
    positive: Label | None = None
    """The positive class. Default: 1, true or yes where the labels are such a pair, else the rarer of two."""
    split: Label | None = None
    """A column that assigns each example to `train`, `validation` (or `val`) or `test`."""
    group: Label | None = None
    """A column whose value is shared by examples that belong together, such as a patient. No split parts a group."""
    time: Label | None = None
    """A column of dates or numbers that orders the examples. Models are then scored only on later examples."""
    missing: Literal["drop", "impute"] = "drop"
    """Whether to drop an example with a missing value in a feature, or fill it in from the training examples."""
    gaps: Names | None = None
    """What marks a missing value, besides an empty cell. Default: `?`, `NA`, `N/A`, `NaN` and the like."""
    categories: Names = Field(default=[])
    """Columns to read as categories, though they hold numbers."""

    header: bool | Annotated[int, Field(ge=1)] | None = None
    """Whether the file names its columns, or the line on which it does. Default: judged from the file."""
    separator: Annotated[str, Field(pattern=r'^([^"\r\n]|tab|space|\\t)$')] | None = None
    """The character between cells, or `tab`, or `space` for any run of spaces. Default: judged from the file."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Default: judged from the numbers."""
    encoding: str | None = None
    """The file's encoding, such as `shift_jis`. Default: whichever fits of UTF-8, UTF-16 and Windows-1252."""
    sheet: Label | None = None
    """The sheet of a workbook, by name or number. Default: the only one that holds a table."""

    n: int = Field(default=100, ge=1, le=MAX_ROWS)
    """How many examples to draw."""
    noise: Annotated[Size, Field(ge=0)] | None = None
    """The standard deviation of the noise on y, or for classes on each feature. Default: the generator's own."""
    seed: int = 0
    """Change it for another draw of this dataset alone."""
    irrelevant: int = Field(default=0, ge=0, le=200)
    """How many features to add that say nothing about the target: z1, z2, …"""
    frequency: Annotated[Real, Field(gt=0, le=20)] = 1.0
    """For `sine`: f in y = sin(fπx)."""
    coefficients: Annotated[list[Size], BeforeValidator(listed), Field(min_length=1, max_length=201)] | None = None
    """The constant, then the coefficients of x, x², … for `polynomial`, or of x1, x2, … for `plane`."""
    dimensions: Annotated[int, Field(ge=1, le=200)] | None = None
    """For `plane` and `blobs`: how many features bear on the target. Default: 2."""
    classes: Annotated[int, Field(ge=2, le=20)] | None = None
    """For `blobs`: how many classes. Default: 2."""
    centres: (
        Annotated[
            list[Annotated[list[Size], BeforeValidator(listed), Field(min_length=1, max_length=200)]],
            Field(min_length=2, max_length=20),
        ]
        | None
    ) = None
    """For `blobs`: the centre of each class. Default: evenly spaced, each 4 from its neighbours."""
    shares: Annotated[list[Annotated[Size, Field(gt=0)]], Field(min_length=2, max_length=20)] | None = None
    """The sizes of classes 0, 1, … in proportion, as in [0.9, 0.1]. Default: equal."""


def file_format(name: str) -> str:
    """How a file is read, going by its name."""
    suffix = name.lower().rpartition(".")[2]
    return "spreadsheet" if suffix in ("xlsx", "xlsm", "ods") else "arff" if suffix == "arff" else "text"


def read_spec(raw: object, in_memory: bool = False) -> DatasetSpec:
    """Type a dataset's entry, and refuse the options that its source has no use for."""
    spec = validate(DatasetSpec, raw)
    sources = [key for key in ("rows", "file", "generate") if getattr(spec, key) is not None]
    sources = ["data", *sources] if in_memory else sources
    if len(sources) > 1:
        raise Fault(f"this dataset has both `{sources[0]}` and `{sources[1]}`", "keep one", key=(sources[1],))
    if not sources:
        raise Fault("this dataset has no data", "give `columns` and `rows`, or a `file`, or `generate`")
    if spec.rows and not spec.columns:
        raise Fault("`rows` needs `columns`", "name them, as in `columns: [x1, x2, y]`", key=("rows",))
    if spec.generate:
        source, what = str(spec.generate), f"`generate: {spec.generate}`"
    elif spec.file:
        source, what = file_format(spec.file), f"`{spec.file}`"
    else:
        source, what = ("memory", "data in memory") if in_memory else ("rows", "typed rows")
    hint = "remove it; the options here are " + ", ".join(f"`{key}`" for key in OPTIONS[source])
    raise_all(
        Fault(f"`{key}` does not apply to {what}", hint, key=(key,))
        for key in spec.keys()  # noqa: SIM118
        if key in spec.model_fields_set and key not in OPTIONS[source]
    )
    return spec
