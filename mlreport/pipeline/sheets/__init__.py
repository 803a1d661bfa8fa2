"""`mlreport sheets`: a version of a guide for each student, and the record of what was handed out."""
