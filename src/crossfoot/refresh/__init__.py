"""Rewrite a draft's prose to follow the tables that were pasted into it."""
