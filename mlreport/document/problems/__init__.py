"""A kind's template and a result become a worked problem, with the slips and working of its blanks."""
