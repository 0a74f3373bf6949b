"""A result as its reader meets it, on a page and as a PDF."""
