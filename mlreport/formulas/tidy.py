"""Just enough algebra to print a derivative as one would write it: numbers folded, and like terms collected."""

import itertools
from collections import Counter
from collections.abc import Container, Hashable
from fractions import Fraction
from math import prod
from typing import Any

from mlreport.base.faults import Fault
from mlreport.formulas.arrays import total
from mlreport.formulas.entrywise import LEAVES, is_literal, literal, printed_size
from mlreport.working.printing import MOST_OPERANDS
from mlreport.working.term import SUBTOTAL, WRITTEN, Term, apply, as_term

Power = int | Fraction
Product = tuple[tuple[int, Power], ...]  # each factor's place in `Algebra.factors`, and its power
Sum = dict[Product, Fraction]  # each product's coefficient
MOST_EXPANDED, MOST_COEFFICIENT_BITS = 24, 200
MOST_WORK = 400_000  # factors handled, on the way to one result
_ONE = Fraction(1)


def constant(value: Fraction | int) -> Sum:
    return {(): Fraction(value)} if value else {}


def scaled(terms: Sum, factor: Fraction | int) -> Sum:
    return {product: coefficient * factor for product, coefficient in terms.items()}


def plus(*sums: Sum) -> Sum:
    collected: Sum = {}
    for terms in sums:
        for product, coefficient in terms.items():
            collected[product] = collected.get(product, Fraction(0)) + coefficient
    return {product: coefficient for product, coefficient in collected.items() if coefficient}


class Algebra:
    """Sums of products of factors. A factor is a name, a function's value, or a sum in brackets.

    So is any term whose id is in `closed`.
    """

    def __init__(self, closed: Container[int] = ()) -> None:
        self.closed, self.work = closed, 0
        self.factors: list[Term] = []
        self.brackets: dict[int, Sum] = {}  # what is inside each factor that is a sum
        self._places: dict[Hashable, int] = {}
        self._read: dict[int, tuple[Term, Sum]] = {}

    def read(self, term: Term) -> Sum:
        if id(term) not in self._read:
            self._read[id(term)] = term, self._as_sum(term)
        return self._read[id(term)][1]

    def _as_sum(self, term: Term) -> Sum:
        if is_literal(term):
            return constant(Fraction(term.value))
        if term.operation in LEAVES or id(term) in self.closed:
            return self._factor(id(term), term)
        parts = [self.read(operand) for operand in term.operands]
        if term.operation in (SUBTOTAL, WRITTEN, "add"):
            return plus(*parts)
        if term.operation == "negate":
            return scaled(parts[0], -1)
        if term.operation == "multiply":
            return self.times(*parts)
        if term.operation == "divide":
            return self.over(*parts)
        if term.operation == "power" and set(parts[1]) == {()}:
            return self.power(parts[0], parts[1][()])
        return self._factor((term.operation, tuple(frozenset(part.items()) for part in parts)), term)

    def _factor(self, key: Hashable, term: Term) -> Sum:
        if key not in self._places:
            self._places[key] = len(self.factors)
            self.factors.append(term)
        return {((self._places[key], 1),): _ONE}

    def _bracketed(self, terms: Sum) -> Sum:
        key = frozenset(terms.items())
        factor = self._factor(key, self.factors[self._places[key]] if key in self._places else self.write(terms))
        self.brackets[self._places[key]] = terms
        return factor

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise Fault("the formula for this would be too large", "differentiate fewer steps or numbers at once")

    def _multiplied(self, *sums: Sum) -> Sum:
        """With the brackets multiplied out."""
        products = []
        for choice in itertools.product(*(terms.items() for terms in sums)):
            powers: dict[int, Power] = {}
            for place, power in (factor for product, _ in choice for factor in product):
                powers[place] = powers.get(place, 0) + power
            self.spend(len(powers) + 4)
            sizes = (size for _, size in choice if size != 1)
            products.append({tuple(sorted(item for item in powers.items() if item[1])): prod(sizes, start=_ONE)})
        return plus(*products)

    def times(self, *sums: Sum) -> Sum:
        sums = tuple(terms for terms in sums if terms != {(): 1})
        if len(sums) == 1 or not all(sums):
            return sums[0] if all(sums) else {}
        return self._multiplied(*(self._bracketed(one) if len(one) > 1 else one for one in sums))

    def over(self, top: Sum, bottom: Sum) -> Sum:
        return self.times(top, self.power(bottom, Fraction(-1)))

    def power(self, terms: Sum, exponent: Fraction) -> Sum:
        if exponent in (0, 1):
            return terms if exponent else constant(1)
        if len(terms) == 1:
            [(product, size)] = terms.items()
            bits = (size.numerator * size.denominator).bit_length() - 1
            if exponent.denominator == 1 and bits * abs(exponent) < MOST_COEFFICIENT_BITS:
                return {
                    tuple((place, power * exponent.numerator) for place, power in product): size**exponent.numerator
                }
            if size == 1 and [power for _, power in product] == [1]:
                return {((product[0][0], exponent),): size}
        return self.power(self._bracketed(terms), exponent)

    def expanded(self, terms: Sum) -> Sum:
        """With brackets multiplied out, wherever that gives few terms."""
        pieces = []
        for product, coefficient in terms.items():
            factors: list[Sum] = [{(): coefficient}]
            count = 1
            for place, power in product:
                inside = self.brackets.get(place) if power in (1, 2) else None
                if inside and count * len(inside) ** power <= MOST_EXPANDED:
                    factors += [inside] * int(power)
                    count *= len(inside) ** int(power)
                else:
                    factors.append({((place, power),): _ONE})
            pieces.append(self._multiplied(*factors))
        return plus(*pieces)

    def shortest(self, terms: Sum) -> Sum:
        """As it is, or multiplied out if that is shorter."""
        sizes: dict[int, int] = {}

        def length(candidate: Sum) -> int:
            factors = (self.factors[place] for product in candidate for place, _ in product)
            numbers = sum(abs(size) != 1 or not product for product, size in candidate.items())
            numbers += sum(abs(power) != 1 for product in candidate for _, power in product)
            return numbers + sum(printed_size(factor, sizes) for factor in factors)

        once = self.expanded(terms)
        return min(terms, once, self.expanded(once), key=length)

    def write(self, terms: Sum) -> Term:
        """The sum as a term. It starts with something positive where it can, and otherwise ends with its constant."""
        products = sorted(terms, key=lambda product: not product)
        if len(products) > MOST_OPERANDS:  # dots will stand for the middle, so what is unlike the rest goes first
            forms = {product: (terms[product], *(power for _, power in product)) for product in products}
            counts = Counter(forms.values())
            products.sort(key=lambda product: counts[forms[product]])
        if len(products) == 2 and terms[products[0]] < 0 < terms[products[1]]:
            products.reverse()
        return total(self._product(product, terms[product]) for product in products) if terms else as_term(0)

    def _product(self, product: Product, coefficient: Fraction) -> Any:
        self.spend(3 * len(product))
        size = abs(coefficient)
        is_decimal = 10**12 % size.denominator == 0 and (size.denominator % 5 == 0 or not product)
        top, bottom = (size, Fraction(1)) if is_decimal else map(Fraction, size.as_integer_ratio())
        above, below = [literal(top)] * (top != 1), [literal(bottom)] * (bottom != 1)
        for place, power in sorted(product, key=lambda item: self._rank(item[0])):
            factor = self.factors[place]
            (above if power > 0 else below).append(factor if abs(power) == 1 else apply("power", factor, abs(power)))
        written = total(above or [as_term(1)], "multiply")
        written = written / total(below, "multiply") if below else written
        return -written if coefficient < 0 else written

    def _rank(self, place: int) -> int:
        """A link of the chain rule comes first in a product, and then names, brackets and functions."""
        if r"\partial" in self.factors[place].symbol:
            return -1
        return 0 if self.factors[place].operation in LEAVES else 1 if place in self.brackets else 2
