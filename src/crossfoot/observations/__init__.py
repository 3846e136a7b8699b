"""What each cell of a table means: its indicator, period, scope and unit."""
