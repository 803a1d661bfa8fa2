"""Versions of a guide's experiments, for sheets, question banks and practice pages."""
