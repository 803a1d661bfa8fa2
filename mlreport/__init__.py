"""mlreport: a course's handouts, with every number computed."""

__version__ = "0.1.0"
