"""Exams: dealt papers, a clock, marks that are released, and the author's marking."""
