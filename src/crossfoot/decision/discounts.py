"""The innocent reasons for which a figure may miss a candidate that the matcher is sure of."""

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.language.terms import Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.matching.arrays import Flags, Floats, Ints, best_sharing, key_of
from crossfoot.matching.differences import ASPECTS
from crossfoot.matching.fits import Outcome
from crossfoot.matching.index import ROLES, SCOPES
from crossfoot.matching.matcher import Matching
from crossfoot.matching.other_periods import of_either_interim
from crossfoot.matching.wording import REACHES
from crossfoot.observations.filing import Scope, scope_of
from crossfoot.observations.model import Role
from crossfoot.records.checks import Aspect

_LAST_WORDS = REACHES.index(-3)


def discounts(matching: Matching, differs: Ints, fitting: Ints, is_taken: Flags) -> Floats:
    """From 0 to 1, how far each candidate may fault its figure. One that is shown to differ in any aspect may not.

    `fitting` is the candidate of the same line, in another period, that the figure does fit, or -1.
    """
    if not matching.asked.is_prose:
        return np.asarray(differs == 0, float)
    is_open = (fitting >= 0) & (differs[fitting] == 0) & ~is_taken[fitting]
    reasons = [
        (is_open & _may_be_meant(matching, fitting), thresholds.OPEN_PERIOD),
        (is_open & of_either_interim(matching), 0.0),
        (_is_another_rate_of_the_row(matching, differs), thresholds.OTHER_RATE),
        (_is_of_a_transfer(matching), thresholds.TRANSFER),
        (_is_a_contrast(matching), thresholds.CONTRAST),
        (_is_of_another_scope(matching) | _is_of_a_like_thing(matching) | _is_narrowed(matching), 0.0),
        (_names_another_whole(matching), thresholds.OTHER_WHOLE),
    ]
    return np.asarray(np.prod([np.where(holds, discount, 1) for holds, discount in reasons], 0) * (differs == 0))


def _may_be_meant(matching: Matching, other: Ints) -> Flags:
    """Whether the periods of another candidate are a reading of the figure's times, as a quarter is of a year's."""
    found, fits, periods = matching.candidates, matching.expected.fits, matching.printed.period
    period, earlier = periods[found.later], found.earlier
    is_other_base = fits("named", found.figure, periods[earlier[other]]) & (earlier[other] != earlier)
    is_read = fits("nearest", found.figure, period[other], 1)
    names_a_quarter = [[one.months for one in claim.timing.named] == [3] for claim in matching.expected.claims]
    is_read |= (period[other] >> 4 == period >> 4) & ~np.array(names_a_quarter)[found.figure]
    return np.where(period[other] == period, is_other_base, is_read)


def _is_another_rate_of_the_row(matching: Matching, differs: Ints) -> Flags:
    """Whether a growth is one that its row prints for the same period, on a basis that the sentence leaves unsaid."""
    printed, found, fits = matching.printed, matching.candidates, matching.fits
    is_rate = fits.is_move & matching.asked.is_rate[found.figure]
    is_apart = is_rate & (differs == ASPECTS.index(Aspect.BASIS))
    keys = key_of(found.figure, printed.row[found.later], printed.period[found.later])
    is_other: Flags = is_rate & (best_sharing(keys, fits.ratios[:, Outcome.SAME] * is_apart) >= 0)
    return is_other


def _is_of_another_scope(matching: Matching) -> Flags:
    """Whether the sentence has opened on the parent and the row is the group's, or the reverse in a companion."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    openings = (fold(one.place.context[: one.place.offset]).rpartition(";")[2] for one in asked.facts)
    own = np.array([scope_of(words) is Scope.PARENT for words in openings])[found.figure]
    is_groups, is_parents = (printed.scope[found.later] == SCOPES.index(one) for one in (Scope.GROUP, Scope.PARENT))
    return np.asarray((own & is_groups & (not printed.is_prose)) | (~own & is_parents & matching.is_apart), bool)


def _is_of_a_like_thing(matching: Matching) -> Flags:
    """Whether two sentences open, end or are headed alike but for a word or two, or each points back to its own."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    if not printed.is_prose:
        return np.zeros(len(found), bool)
    openings, endings, headings = (
        np.array([matching.of_pair(f"{side} {words}") for side in ("own", "other")])
        for words in ("title nearby", "group nearby", "heading in titles")
    )
    points_back = np.array([says("aspects.that_one", fold(one.place.context)) for one in asked.facts])[found.figure]
    signs = [
        ((openings >= thresholds.NAMED_ALIKE) & (openings < 1)).all(0),
        (endings > 0).all(0) & (endings < 1).any(0),
        ((headings >= thresholds.HARDLY_NAMED) & (headings < 1) & (openings == 1)).all(0),
        points_back & (asked.block[found.figure] != printed.block[found.later]),
    ]
    return np.asarray(np.any(signs, 0), bool)


def _is_narrowed(matching: Matching) -> Flags:
    """Whether the figure's name has a narrowing word that the candidate lacks, or any word and then a "rest"."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    own = [_narrowing(line.topic.concept, line.topic.dimensions) for line in asked.lines]
    differs = np.array([says("aspects.remainder", fold(one.place.context[one.place.offset :])) for one in asked.facts])
    differs = differs[found.figure] & (matching.of_pair("own concept left over") > 0)
    for row in np.flatnonzero(np.array(list(map(bool, own)))[asked.line[found.figure]]).tolist():
        topic = printed.lines[printed.line[found.later[row]]].topic
        other = _narrowing(topic.concept, topic.dimensions, topic.group, topic.title, topic.heading, topic.outer)
        differs[row] |= not own[asked.line[found.figure[row]]] <= other
    return np.asarray(differs, bool)


def _narrowing(*names: Terms) -> set[str]:
    return set(pattern("aspects.narrowing").findall(" ".join(piece for name in names for piece in name.pieces)))


def _names_another_whole(matching: Matching) -> Flags:
    """Whether a share names a whole of which the table has little, or lacks several words.

    A total that has a name of its own must bear the words itself: a row of borrowings does not make it the total debt.
    """
    features = ("left over", "anywhere", "in titles", "size")
    left, found, borne, size = (matching.of_whole(f"own concept {feature}") for feature in features)
    whole = matching.candidates.later_whole
    is_named = (whole >= 0) & ~matching.printed.of_topics("is_unnamed")[whole]
    is_other = (left > 0) & ((found < thresholds.HARDLY_NAMED) | (left > thresholds.TWO_WORDS))
    is_other |= is_named & (size > 0) & (borne < thresholds.HARDLY_NAMED)
    return np.asarray(is_other & (matching.asked.role[matching.candidates.figure] == ROLES.index(Role.SHARE)), bool)


def _is_a_contrast(matching: Matching) -> Flags:
    """Whether two figures follow the same words in neighbouring sentences. Writers put like things side by side."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    if not printed.is_prose:
        return np.zeros(len(found), bool)
    is_next = np.abs(asked.block[found.figure] - printed.block[found.later]) <= 1
    is_next &= asked.section[found.figure] == printed.section[found.later]
    is_alike = asked.wording[found.figure, _LAST_WORDS] == printed.wording[found.later, _LAST_WORDS]
    contrast: Flags = is_next & is_alike & (found.earlier < 0) & (found.later_whole < 0)
    return contrast


def _is_of_a_transfer(matching: Matching) -> Flags:
    """Whether a sentence tells of shares changing hands, and no header says as of when the table lists them."""
    tells = np.array([says("aspects.transfer", one.passage.sentence.folded) for one in matching.expected.claims])
    is_open: Flags = tells[matching.candidates.figure] & ~matching.printed.is_dated[matching.candidates.later]
    return is_open
