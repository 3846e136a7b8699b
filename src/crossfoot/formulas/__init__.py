"""The formulas that a sentence states, and the model that extracts them."""
