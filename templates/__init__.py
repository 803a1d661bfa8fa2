"""Everything that mlreport says or shows. A course overrides a file by keeping its own in `templates/`."""
