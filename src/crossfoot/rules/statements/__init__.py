"""Rules that know what the rows of financial statements mean: identities and defined ratios."""
