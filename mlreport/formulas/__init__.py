"""A lecturer's formulas: parsed and never run, and then worked out as terms. See docs/calculation.md."""
