"""Kinds of problem: one module and one template each."""
