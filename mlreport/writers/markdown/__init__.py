"""Markdown, for another tool's site."""
