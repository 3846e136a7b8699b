"""Which figures are the same fact, and how sure that is, judged without the digits of the figure in question."""
