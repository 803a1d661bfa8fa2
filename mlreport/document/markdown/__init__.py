"""Reading Markdown, in the dialects that people bring, into a document tree."""
