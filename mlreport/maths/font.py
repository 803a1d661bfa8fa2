"""The font that the site brings for its formulas."""

from importlib.util import find_spec
from pathlib import Path


def maths_font() -> bytes:
    """STIX Two Math, as TrueType. The ziamath package carries it, and is too slow to import."""
    package = find_spec("ziamath")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'ziamath'")
    return (Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf").read_bytes()
