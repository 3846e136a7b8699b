"""The numbers that the search for a table's arithmetic and its rules turn on.

Evidence is counted in bits: each bit halves the chance that figures fit by accident. A guess has a cost in bits too,
which is about the logarithm of the number of guesses like it. Those costs stand beside the guesses.
"""

# Worked out.
TYPOS_A_DECADE = 12  # nine wrong digits and about three transpositions leave a gap of each order of size
LARGEST_RATE = 1000  # per cent; figures that are mostly larger are amounts, whatever their label says

# Set by reading the conflicts of published filings, to where the false ones of each kind stopped.
CLEAR = 4.0  # bits: a flawless sum needs no rival
ENOUGH = 5.0  # bits: a share is tied to its base, or a sum is what the labels say
SURE = 8.0  # bits: a sum or a formula is believed in the lane where it fails
SURE_OF_A_BASE = 10.0  # bits: the same for the base of a column of shares
PLAIN_TYPO = 9.0  # bits: a lane misses by one slip of the finger
TELLING_GAP = 3.0  # bits from the look of a gap alone, which a line left out seldom reaches
FAINT = 1.5  # bits of a gap that looks mistyped only as any between two small figures does
FAR_FETCHED = 12.5  # bits of cost from which only the arithmetic suggests a sum
FAILED_SUM = 6.0  # bits that a lane which does not add up takes from the evidence
FAILED_RATIO = 4.0  # the same for a formula
NAMED = 3.0  # bits for a quotient whose two lines its label names, in place of the cost of a guess
COPIES = 8.0  # the most bits from lanes in which one figure only repeats another
DWARFED = 64  # times; two figures so much larger than the rest may be alike for other reasons
UNLIKE = 200  # times; a cell so far from its arithmetic, with no slip, was read in the wrong column or with another
NEAR_A_TOTAL = 0.05  # a gap this share of a total is a mistake, where a larger may be another sum
FAR_SHORT = 0.33  # of a total, by which a list falls short only where much of it is elsewhere
NEAR_A_RATE = 0.1  # the same for a percentage
MANY_PARTS = 4  # a sum of so many lines shows that a statement is printed in full
MANY_FAILURES = 3  # in one line, which then have one cause
TELLING_DIGITS = 3  # a figure with fewer fits, or looks mistyped, by chance
SUMMARY_LINES = 16  # a full statement has more
MOST_NUDGED = 3  # units of the last place that one share may take up, so that its column adds to 100
NAMED_SHARE = 0.6  # of a row's label, which a header must hold to name it as a base
FULL_PAGE = 20  # rows

# Bounds on the time that a search takes, each above what the published filings need.
LONGEST_UNLABELLED = 40  # parts of a line that is not called a total
LONGEST_VARIED = 30  # parts among which some may be left out or turned
MOST_LINES = 80  # among which any two may give a third
MOST_WEIGHED = 8  # guesses that are tried in every lane
PROBES = 3  # lanes in which guesses are first looked for
