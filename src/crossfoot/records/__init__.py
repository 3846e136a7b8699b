"""The frozen records that the stages hand to each other, and the arithmetic on printed figures."""
