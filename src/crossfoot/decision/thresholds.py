"""Every number that turns the matcher's chances into verdicts, with how it was set.

"Set on held-out filings" means on 50 filings of issuers that a trial matcher had not seen: by counting what was raised
in them untouched, and what was raised once figures that tie had been spoiled.
"""

from typing import NamedTuple

from crossfoot.records.slips import Slip

# How often a draft's figure is wrong in each way. These are judgements, and only their ratios to each other and to the
# odds below matter.
STALE = 0.02  # by 3% to 35%
NUDGED = 0.001  # by less
FAR_OFF = 0.001  # by any amount, so that a sure match fails however far off it is
FAR_OFF_MOVE = 0.02  # the same for a change or a growth, which a small change in its levels throws far out
# That holds in Chinese, and in a text of fewer figures than this. In long English filings what it raised was false, and
# mostly one driver's part of a move.
FEW_FIGURES = 30
SLIPS = {
    Slip.DIGIT: 0.005,
    Slip.TRANSPOSED: 0.002,
    Slip.PERIOD: 0.02,
    Slip.DENOMINATOR: 0.02,
    Slip.SWAP: 0.04,
    Slip.UNIT: 0.003,
    Slip.SIGN: 0.01,
}
STALE_TOGETHER = 3.0  # times likelier, where others of its sentence or column miss too. Set on held-out filings
SWAP_REACH = 6  # figures: one series and a half
# The matcher learns from published filings how often a likely match is rightly a few per cent off. It counts their own
# stale figures among those, and overstates the rest, so this share is kept. Set on held-out filings.
RIGHTLY_NEAR = 0.3

# Discounts, each set by reading the conflicts that it removes from held-out filings.
TAKEN = 0.1  # on a fault by a candidate that another figure of the sentence or row plainly is
ASSUMED_SCALE = 0.2  # on a fault that rests on a scale which one side does not state
HABIT = 3  # figures that tie at such a scale, after which it is the filing's own and needs no discount
TRANSFER = 0.005  # on a fault by a list of holdings, which may be from before or after the transfer that is told of
CONTRAST = 0.15  # on a fault by a figure of the same or the next paragraph, which is seldom told twice there
OTHER_WHOLE, HARDLY_NAMED = 0.001, 0.3  # on a fault of a share by a table that has less than this of its whole's name
TWO_WORDS = 0.8  # or that lacks this much of it, as the matcher measures what is left over
OTHER_RATE = 0.05  # on a fault of a move, where the figure is another rate of the same row, as at constant currency
OPEN_PERIOD = 0.005  # on a fault by one period of a row, where the figure fits another that its words may mean
UNSAID_WAY = 0.01  # on a move that goes the other way, where its word is one like `improved` that may mean either
MISREAD_DATE = 0.002  # of the times that a sentence with one full date fits another period, those that we misread
MISREAD_WAY = 0.2  # of the times that a word for a rise stands next to a fall, those in which we misread it
MISREAD_UNIT = 0.2  # of the times that the same digits stand under two units, those in which we misread one
MISREAD_DECLARED_UNIT = 0.004  # the same where each table declares its own


class Trust(NamedTuple):
    """What the odds of one kind of mistake are multiplied by, since the network is surer than it should be."""

    weight: float
    steepness: float  # the power of the match's chance, because unlikely matches are many
    unnamed: float  # where the two names share no word


class Job(NamedTuple):
    """For one job: the trust in each kind of mistake, and the least odds so trusted for each verdict."""

    stale: Trust
    shown: Trust  # a wrong digit, unit or sign. The other digits still point to the candidate, so its words matter less
    misplaced: Trust  # a right figure in the wrong place, which is also how a sentence that we misread looks
    conflict: float
    doubt: float
    chance_for_tick: float = 0.0  # the least, since equal digits in another sentence may only be a copy


# The trusts were set on held-out filings, for the most mistakes raised with as many false alarms. The odds were then
# set for about one false conflict in two English filings, and a dozen doubts.
JOBS = {
    "prose-table": Job(Trust(1, 0.5, 0.1), Trust(3, 0.5, 0.5), Trust(1.5, 2, 0.02), conflict=3.5, doubt=0.01),
    "prose-prose": Job(Trust(1, 1, 0.1), Trust(1, 1, 0.3), Trust(0.5, 3, 0.02), 4.5, 0.09, chance_for_tick=0.3),
    "table-table": Job(Trust(1, 4, 0.3), Trust(1, 3, 0.3), Trust(1, 5, 0.3), conflict=5, doubt=0.08),
}
ONE_SIDED = 200  # the odds for a conflict between tables that is found from one of them only
# Chances of a match, before the figure's digits are read. Set likewise.
LIKELY, POSSIBLE, UNLIKELY, REMOTE = 0.5, 0.1, 0.02, 0.001
# A match of this chance, whose two names share this much, overrules equal digits in a row with less than the last.
# Set by reading the ticks that this withholds from unlabelled filings.
CERTAIN, NAMED_ALIKE, OVERRULED = 0.95, 0.75, 0.005
PLAIN = 0.75  # the least for a move to be faulted as readily far off as near. Set by reading what that raises
NOT_A_PART = 0.4  # of the chance that two figures are related at all, the least that they are the same fact

# False alarms count by the filing, so a short one raises conflicts at lower odds, and a long one doubts at higher, by
# the square of its length. These are the figures of a short earnings release and of a 10-K, and the most by which the
# filing's other mistakes lower the odds.
SHORT = {"prose-table": 150, "prose-prose": 150, "table-table": 400}
LONG = {"prose-table": 900, "prose-prose": 400, "table-table": 1600}
MOST_LOWERED = 15
# A filing's own rate of mistakes is added to this usual one, as if so many more sentences had been right. Set on the
# benchmark's planted copies, so that in English most of the conflicts that this adds are planted ones.
USUAL_RATE, TAKEN_AS_RIGHT = 0.006, 25
FALSE_ALARMS = 0.015  # for each sentence that ties, besides one a filing. Set by reading unlabelled filings

# A tick needs these odds, with mistakes feared so many times as much. Set on the benchmark's labelled filings, where
# about one spoiled figure in a hundred then lands on another candidate and is ticked.
TICK, FEAR = 3.0, 16.0
# It needs higher odds on another basis, or beside a rival of this chance where it has under this share of the rival's.
TICK_AGAINST_WORDS, RIVAL, OUTDONE = 50.0, 0.2, 0.5
# And it needs them where the match is not likely, for a bound or for two names that share less than this. Set by moving
# the untied figures of unlabelled filings at random: about as many of those were then ticked as had been before.
UNNAMED = 0.15
# It needs these against a likely match, and these against an unlikely one with another name, where most accidents land.
TICK_LIKELY, TICK_UNLIKELY = 0.7, 12.0
SURE = 0.9  # the chance of a match that stays ticked though a doubted figure beside it should have its value
COARSEST = 50  # a candidate whose rounding leaves a figure this many values vouches only for its first digits
USUAL_UNIT = 0.1  # of a filing's amounts in tables: a unit that fewer are in is not assumed for a tick
OFF_BY_ONE = 10.0  # the odds for a doubt about the last place, which keep those to one or two in a filing

# A sentence's agreement with itself or its copies counts for nothing at these odds that the tables fault it. They are
# those of a possible match that misses by a little.
SUSPECT = 0.005
FEWEST_AGREEING = 3  # cells of two tables, for one to conflict as another period's. Set on unlabelled filings
DIGITS_OF_A_SHIFT = 8  # of several figures that all fit another period, for their date to conflict on that alone
LEAST_GAP = 20  # in last places: a smaller difference equals some figure nearby by chance, and reconciles nothing
ROWS_BESIDE = 3  # how far from its row a difference that looks like a slip is looked for. Set on spoiled filings
ROWS_A_PLACE = 0.5  # a difference is looked for in this many rows for each of its last places. Set likewise
