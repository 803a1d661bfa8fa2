"""A formula in the notation of a lecture: QKᵀ/√dₖ, θ · x, ∂J/∂w."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from mlreport.base.numbers import Style
from mlreport.base.schema import exact
from mlreport.formulas import entrywise
from mlreport.formulas.arrays import Value, shape_of
from mlreport.formulas.library import arguments_of
from mlreport.formulas.syntax import Formula
from mlreport.working.printing import RELATIONS, Binding, Piece, Printer, Stage
from mlreport.working.symbols import NAME, greek_letter, indexed, label, symbol
from mlreport.working.term import CONSTANT, WRITTEN, Term, as_term

_OPERATIONS = {"+": "add", "*": "multiply", "/": "divide", "^": "power", "maximum": "max", "minimum": "min"}
_NAMES = {"entropy": "H", "det": r"\det", "min": r"\min", "max": r"\max", "trace": r"\operatorname{tr}"}
# A sheet that uses one of these says what it means.
EXPLAINED = {"sigmoid", "step", "relu", "softmax", "entropy", "normal_pdf", "normal_cdf", "eigenvalues", "cumsum"}
EXPLAINED |= {"argmax", "argmin", "corr", "sort"}


def default_symbol(name: str) -> str:
    """`theta_0` and `J_train` set themselves. `learning_rate` is two words."""
    first, *rest = name.split("_")
    is_phrase = len(greek_letter(first)) > 3 and any(len(greek_letter(word)) > 3 and word.isalpha() for word in rest)
    if name == "chi2":
        return "chi^2"
    return label(name.replace("_", " ").strip() or name) if is_phrase or not NAME.fullmatch(name) else name


def entry_symbol(name: str, place: tuple[int, ...]) -> str:
    """x₁ and A₁₂; but (h₁)₂ and (XW)₁₂."""
    indices, tex = [index + 1 for index in place], symbol(name).tex
    if not place:
        return name
    if NAME.fullmatch(name) and "_" not in tex:
        return indexed(name, indices)
    return f"{_closed(tex)}_{{{(',' if max(indices) > 9 else '').join(map(str, indices))}}}"


def partial_symbol(target: str, variable: str, is_name: bool = True) -> str:
    if is_name:
        return rf"\dfrac{{\partial {target}}}{{\partial {variable}}}"
    return rf"\dfrac{{\partial}}{{\partial {variable}}} {_brackets(target)}"


def _brackets(tex: str) -> str:
    return rf"\left( {tex} \right)" if any(tall in tex for tall in ("frac", "pmatrix", "binom")) else f"({tex})"


def _closed(tex: str) -> str:
    """In a form that can take a subscript."""
    is_mean = tex.startswith(r"\overline") and tex.endswith("}")
    return tex if is_mean or tex.isalpha() else _brackets(tex)


def atom(tex: str) -> Term:
    """LaTeX that needs no brackets. The braces keep it from being read as a name."""
    return Term(CONSTANT, (), Fraction(0), f"{{{tex}}}" if NAME.fullmatch(tex) and len(tex) > 1 else tex)


def _open(tex: str) -> Term:
    """LaTeX that needs brackets before another factor."""
    return Term(WRITTEN, (), Fraction(0), tex)


def _outline(operation: str, *operands: Term) -> Term:
    """A term that is only ever printed as a rule, and so has no value."""
    if operation in ("add", "multiply") and operands[0].operation == operation:
        operands = (*operands[0].operands, *operands[1:])
    if operation == "multiply" and operands[0].operation == "negate":
        return _outline("negate", _outline(operation, operands[0].operands[0], *operands[1:]))
    return Term(operation, operands, Fraction(0))


class Notation:
    """`values` has the value of each part of the formula, for its shape. `replace` may print a part in another way."""

    def __init__(
        self,
        symbol_of: Callable[[str], str],
        values: Mapping[Formula, Value],
        replace: Callable[[Formula], Term | None] = lambda _: None,
    ) -> None:
        self.symbol_of, self.values, self.replace = symbol_of, values, replace
        self.conventions: set[str] = set()

    def tex(self, formula: Formula) -> str:
        return self._piece(formula).tex

    def relation(self, formula: Formula) -> str:
        """A comparison as a statement, rather than as the number 1 or 0."""
        if formula.operation not in RELATIONS:
            return rf"{self.tex(formula)} \ne 0"
        return f" {RELATIONS[formula.operation]} ".join(map(self.tex, formula.operands))

    def within(self, formula: Formula, needed: Binding = Binding.ATOM) -> str:
        piece = self._piece(formula)
        return piece.tex if piece.binding >= needed else _brackets(piece.tex)

    def _piece(self, formula: Formula) -> Piece:
        return Printer(Stage.RULE, Style()).piece(self._term(formula))

    def _axes(self, formula: Formula) -> int:
        return len(shape_of(self.values.get(formula)))

    def _raised(self, formula: Formula, exponent: str) -> Term:
        return _outline("power", self._term(formula), atom(exponent))

    def _term(self, formula: Formula) -> Term:
        if (replaced := self.replace(formula)) is not None:
            return replaced
        operands = formula.operands
        match formula.operation:
            case "number":
                return entrywise.literal(exact(formula.text))
            case "name":
                return Term(CONSTANT, (), Fraction(0), self.symbol_of(formula.text))
            case "list":
                return self._list(formula)
            case "index":
                return self._index(formula)
            case "transpose" if operands[0].operation == "list" and self._axes(formula) == 2:
                return atom(rf"\begin{{pmatrix}} {' & '.join(map(self.tex, operands[0].operands))} \end{{pmatrix}}")
            case "transpose":
                return self._raised(operands[0], r"\top")
            case "@":
                return self._product(*operands)
            case "if":
                return self._cases(formula)
            case "call":
                return self._call(formula)
        return self._operator(formula)

    def _operator(self, formula: Formula) -> Term:
        operation, axes = formula.operation, [self._axes(one) for one in formula.operands]
        self.conventions |= {"broadcast"} if set(axes) == {1, 2} else set()
        self.conventions |= {"comparison"} if operation in RELATIONS else set()
        if (operation in ("/", *RELATIONS) and axes[1]) or (operation in ("^", *RELATIONS) and any(axes)):
            self.conventions.add("entrywise")
        first, *rest = map(self._term, formula.operands)
        if operation == "*" and all(axes):
            self.conventions.add("hadamard")
            return _open(r" \odot ".join(self.within(one, Binding.OPEN) for one in formula.operands))
        if operation == "^" and axes[0] == 2:
            self.conventions.add("entry_power")
            return _outline("power", first, atom(rf"\circ {self.within(formula.operands[1])}"))
        if operation == "^" and self.values.get(formula.operands[0]) is entrywise.E:
            return _outline("exp", *rest)
        if operation == "-":
            return _outline("add", first, _outline("negate", *rest))
        return _outline(_OPERATIONS.get(operation, operation), first, *rest)

    def _product(self, left: Formula, right: Formula) -> Term:
        if left.operation == "@" and self._axes(left.operands[0]) == 1 and self.replace(left) is None:
            return _outline("multiply", self._term(left), self._term(right))  # xᵀA is already a row
        if self._axes(left) == self._axes(right) == 1:
            return _open(rf"{self.within(left, Binding.PRODUCT)} \cdot {self.within(right, Binding.PRODUCT)}")
        is_row = self._axes(left) == 1 and self.replace(left) is None
        return _outline("multiply", self._raised(left, r"\top") if is_row else self._term(left), self._term(right))

    def _list(self, formula: Formula) -> Term:
        if self._axes(formula) < 2:
            return atom(_brackets(", ".join(map(self.tex, formula.operands))))
        rows = [
            " & ".join(map(self.tex, row.operands)) if row.operation == "list" else self.tex(row)
            for row in formula.operands
        ]
        return atom(r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}")

    def _index(self, formula: Formula) -> Term:
        whole, *indices = formula.operands
        places = [self._place(index) for index in indices] + ["{:}"] * (self._axes(whole) - len(indices))
        self.conventions |= {"slice"} if self._axes(whole) == 2 and "{:}" in places else set()
        base = self.within(whole)
        between = "" if all(len(place) == 1 and place.isdigit() for place in places) else ","
        return atom(f"{_brackets(base) if '_' in base and base[-1] != ')' else base}_{{{between.join(places)}}}")

    def _place(self, index: Formula) -> str:
        if index.operation != "slice":
            return self.tex(index)
        return "{:}".join("" if end.operation == "all" else self.tex(end) for end in index.operands)

    def _cases(self, formula: Formula) -> Term:
        rows = []
        while formula.operation == "if":
            condition, then, formula = formula.operands
            rows.append(rf"{self.tex(then)} & \text{{if }} {self.relation(condition)}")
        rows.append(rf"{self.tex(formula)} & \text{{otherwise}}")
        return _open(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}")

    def _call(self, formula: Formula) -> Term:
        name = formula.text
        if name == "diff":
            target, variable = formula.operands
            if target.calls("diff") and target.operands[0].operation == "name":
                first, second = self.tex(target.operands[1]), self.tex(variable)
                both = f"{{{first}}}^2" if first == second else rf"{second} \, \partial {first}"
                return atom(partial_symbol(f"^2 {self.tex(target.operands[0])}", both))
            return atom(partial_symbol(self.tex(target), self.tex(variable), target.operation in ("name", "index")))
        arguments = arguments_of(name, formula.operands, formula.keywords)
        self.conventions |= {name} & EXPLAINED
        if name == "softmax" and self._axes(formula) == 2 and "axis" not in arguments:
            self.conventions.add("softmax_rows")
        if name in entrywise.FUNCTIONS:
            self.conventions |= {"entrywise"} if self._axes(formula) else set()
            return self._entrywise(name, arguments)
        return self._of_arrays(name, arguments)

    def _entrywise(self, name: str, arguments: dict[str, Formula]) -> Term:
        terms = [self._term(one) for one in arguments.values()]
        if name == "relu":
            return atom(rf"\operatorname{{ReLU}}{_brackets(self.tex(arguments['x']))}")
        if name.startswith("normal"):
            x, mean, sd = arguments["x"], *(arguments.get(key) for key in ("mean", "sd"))
            mean, sd = mean or Formula("number", text="0"), sd or Formula("number", text="1")
            if name == "normal_pdf":
                variance = self.tex(Formula("^", (sd, Formula("number", text="2"))))
                return atom(r"\mathcal{N}" + _brackets(rf"{self.tex(x)} \mid {self.tex(mean)}, {variance}"))
            score = Formula("/", (Formula("-", (x, mean)), sd))
            return _outline(name, self._term(x if (mean.text, sd.text) == ("0", "1") else score))
        return _outline(_OPERATIONS.get(name, name), *terms)

    def _of_arrays(self, name: str, arguments: dict[str, Formula]) -> Term:
        axis, ddof, order = (arguments.pop(key, None) for key in ("axis", "ddof", "p"))
        first, *rest = arguments.values()
        line = ""
        if axis is not None and self._axes(first) == 2:
            line = r"\text{col}" if self.values.get(axis) in (0, -2) else r"\text{row}"
            self.conventions.add("axis")
        lost = int(self.values.get(ddof, as_term(1))) if ddof else 1
        self.conventions |= {f"divisor {min(lost, 2)}"} if name in ("var", "std", "cov") else set()
        below = ",".join(filter(None, [line, "n" * (lost == 0), f"n-{lost}" * (lost > 1)]))
        match name:
            case "dot":
                return self._product(first, *rest)
            case "outer":
                return _outline("multiply", self._term(first), self._raised(rest[0], r"\top"))
            case "inv":
                return self._raised(first, "-1")
            case "sum" | "prod" if not line:
                return _open(rf"\{name} {self.within(first, Binding.SLASHED)}")
            case "norm":
                below = ",".join(filter(None, [self.tex(order) if order else "", line]))
                return atom(rf"\lVert {self.tex(first)} \rVert" + f"_{{{below}}}" * bool(below))
            case "eye":
                return atom(f"I_{{{self.tex(first)}}}")
            case "ones":
                self.conventions.add("ones")
                return atom(r"\mathbf{1}_{" + r" \times ".join(map(self.tex, arguments.values())) + "}")
        inside = ", ".join(map(self.tex, arguments.values()))
        listed = first.operands[0] if first.operation == "transpose" and self._axes(first) == 2 else first
        inside = inside if listed.operation == "list" and not rest else _brackets(inside)
        return atom(_NAMES.get(name, rf"\operatorname{{{name}}}") + f"_{{{below}}}" * bool(below) + inside)
