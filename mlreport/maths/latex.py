"""LaTeX to MathML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from math_core import LatexToMathML, LatexError
from mlreport.base.faults import Fault
from mlreport.maths.tokens import *


def to_mathml(latex: str, display: bool, macros: Mapping[str, str]) -> str:
    known = {"\\" + name.lstrip("\\"): macro(body) for name, body in {"mbox": r"\text", **macros}.items()}
    source = "".join(
        t.text + " " * (t.text[0] == "\\" and t.text[-1].isalpha()) for t in expand(tokenise(latex), known)
    )
    source = re.sub(r"\\symbol \{(\d+)\}", lambda m: chr(0xF0000 + int(m[1])), source)
    try:
        found = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False).convert_with_local_state(
            source, displaystyle=display
        )
    except LatexError as error:
        raise Fault(str(error), "correct the formula") from None
    return re.sub("[\U000f0000-\U000f00ff]", lambda m: f"&#{ord(m[0]) - 0xF0000};", found).replace(
        "&ApplyFunction;", "\u2061"
    )


def check_macros(macros: Mapping[str, str]) -> None:
    pass


def text(user_text: str) -> str:
    return r"\text{" + re.sub(r"[!-/:-@\[-`{-~]", lambda m: rf"\symbol{{{ord(m[0])}}}", user_text) + "}"
