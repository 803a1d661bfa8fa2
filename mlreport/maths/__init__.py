"""Formulas: LaTeX in; MathML, Typst and words out."""
