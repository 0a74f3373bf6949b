"""Everyone's responses summed up, with numpy. Import it where it is used: respondents need none."""
