"""Writes the site's maths fonts, from the copy of STIX Two Math that the ziamath package carries.

Compressing them takes many seconds, so they are kept in the repository. Run this after changing COMMON.
It needs `pip install ziamath brotli`.
"""

from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

VENDOR = Path(__file__).parents[1] / "templates/site/vendor"
SOURCE = files("ziamath") / "fonts/STIXTwoMath-Regular.ttf"
COMMON = (
    "20-7E,A0-FF,131,237,2C6-2DD,300-30C,332,338,391-3C9,3D1,3D5,3D6,3F1,3F5,"  # Latin, accents and Greek
    "2000-2026,2032-2037,2057,2061-2063,20D0-20D7,20E1,2102-2138,2190-2195,21A6,21D0-21D4,"  # signs and arrows
    "2200-222B,2234-223C,2243-2248,2254,225C,2260-2265,226A,226B,227A,227B,2282-2287,2295-2299,22A4,22A5,"
    "22C0-22C6,22EE-22F1,27F5-27FA,2AAF,2AB0,"
    "1D400-1D467,1D482-1D4B5,1D538-1D550,1D6A4,1D6A5,1D6E2-1D755,1D7CE-1D7D9"  # bold, italic, script, blackboard
)
PART = 400  # characters in each file of rarer ones
FACE = (
    '@font-face {{ font-family: "mlreport rare maths"; src: url("maths-{number}.woff2"); font-display: swap; '
    "unicode-range: U+{first:X}-{last:X}; }}\n"
)
# What the formulas and maths.css use: script sizes, accents, primes and roundhand letters.
FEATURES = ["ccmp", "dtls", "flac", "kern", "mark", "ss01", "ss04", "ssty"]


def write(name: str, characters: set[int]) -> None:
    font = TTFont(str(SOURCE), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=FEATURES, hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(VENDOR / name)


def main() -> None:
    font = TTFont(str(SOURCE))
    glyphs, variants = font.getBestCmap(), font["MATH"].table.MathVariants
    # A browser stretches only what is in a formula's first font.
    growing = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    common = {*subset.parse_unicodes(COMMON), *(code for code, glyph in glyphs.items() if glyph in growing)}
    write("maths.woff2", common)
    rare, faces = sorted(set(glyphs) - common), []
    for number, start in enumerate(range(0, len(rare), PART), 1):
        part = rare[start : start + PART]
        write(f"maths-{number}.woff2", set(part))
        faces.append(FACE.format(number=number, first=part[0], last=part[-1]))
    (VENDOR / "maths-rare.css").write_text("".join(faces))


if __name__ == "__main__":
    main()
