"""The rules that check a table against itself: totals, shares, and other figures worked out from its cells."""
