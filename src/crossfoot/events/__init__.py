"""Finds the companies that a piece of Chinese financial news is about, for each type of event."""
