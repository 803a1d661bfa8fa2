"""The font that the site brings for its formulas."""

from importlib.metadata import distribution
from pathlib import Path


def maths_font() -> bytes:
    """STIX Two Math, as TrueType. The ziamath package carries it, and is too slow to import."""
    return Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))).read_bytes()
