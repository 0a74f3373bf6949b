"""The author's pages. They read a draft and send typed edits; they hold no rules of their own."""
