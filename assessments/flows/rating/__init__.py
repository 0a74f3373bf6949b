"""Ratings: several raters rate each subject, who gets one combined report."""
