"""What a respondent meets: the cover, the pages of questions, and sending them in."""
