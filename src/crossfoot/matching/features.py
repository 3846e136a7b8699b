"""The features of each figure, and of each candidate against its figure. None of them reads the figure's digits."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossfoot.language.directions import Since
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.vocabulary import pattern, says
from crossfoot.matching.arrays import Columns, Ints, highest, key_of, look_up, rank_in
from crossfoot.matching.candidates import READINGS, Candidates, Expectations, Form
from crossfoot.matching.fits import Fits
from crossfoot.matching.index import KINDS, ROLES, SCOPES, UNDATED, Index, periods_match
from crossfoot.matching.wording import REACHES
from crossfoot.matching.words import hashed
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Fact
from crossfoot.observations.sentence_times import Dating
from crossfoot.observations.topics import Measure

CONTEXT_WORDS = 30
_WORD = re.compile(r"[a-z]+|[一-鿿]|[^\s\w]")
_CUES = ("hypothetical", "part_of", "cause", "excluding", "deal")
_OPERATORS = ("=", "/", "+", "-", "*", "cagr")


def _one_of(name: str, values: NDArray[Any], options: list[Any]) -> Columns:
    return {f"{name} {getattr(option, 'name', option)}".lower(): values == at for at, option in enumerate(options)}


def of_observations(index: Index) -> Columns:
    """What is known of each figure by itself, on either side."""
    features = (
        _one_of("kind", index.kind, KINDS) | _one_of("role", index.role, ROLES) | _one_of("scope", index.scope, SCOPES)
    )
    length, months = index.members.counts[index.line], index.period & 15
    features |= {
        "has scale": index.has_scale,
        "undated": index.period == UNDATED,
        "dated in full": index.is_dated,
        "is a date": months == 0,
        "is a quarter": months == 3,
        "is a year": months == 12,
        "line length": np.log(length),
        "filing size": np.full(len(index), np.log(len(index.lines) + 10) / 4),
        "is alone": length == 1,
        "is latest": index.rank == length - 1,
        "is unnamed": index.of_topics("is_unnamed"),
        "is a loss": index.of_topics("is_negative"),
        "is signed": index.of_topics("is_signed"),
    }
    return features if index.is_prose else features | _of_cells(index)


def _of_cells(index: Index) -> Columns:
    cells = [fact for fact in index.printed if isinstance(fact, Fact)]
    return {
        "is total": index.is_total,
        "in brackets": index.is_bracketed & ~index.is_move,
        "is audited": index.is_audited,
        "in a statement": np.array([fact.grid.is_statement for fact in cells], bool),
        "may be misread": np.array([fact.place.uncertain for fact in cells], bool),
        "of which": np.array([fact.row.of_which or fact.row.less for fact in cells], bool),
        "dated by row": np.array([fact.row.period is not None for fact in cells], bool),
        "has own unit": np.array([fact.grid.unit is not None for fact in cells], bool),
        "is chinese": np.array([fact.grid.filing.language == "zh" for fact in cells], bool),
        "table size": np.log(np.bincount(index.table)[index.table]) / 3,
        "row length": np.log(np.bincount(index.row)[index.row]),
        "rows added": np.log(index.terms),
    }


def of_claims(asked: Index, expected: Expectations) -> Columns:
    """What the sentence says of each figure of the prose."""
    claims = expected.claims
    lists = [dict(_of_list(line.first)) for line in asked.lines if isinstance(line.first, Claim)]
    features: Columns = {name: np.array([one[name] for one in lists], np.float32)[asked.line] for name in lists[0]}
    features |= {f"formula has {operator}": expected.having(operator) for operator in _OPERATORS}
    features |= _one_of("dating", np.array([claim.timing.dating for claim in claims]), list(Dating))
    features |= {f"since {since.name.lower()}": np.array([c.timing.since is since for c in claims]) for since in Since}
    directions = [claim.direction for claim in claims]
    return features | {
        "has direction": np.array([direction is not None for direction in directions]),
        "direction adjacent": np.array([bool(direction and direction.adjacent) for direction in directions]),
        "direction unsigned": np.array([bool(direction and not direction.sign) for direction in directions]),
        "is hedged": np.array([claim.hedge is not None for claim in claims]),
        "is bound": np.array([claim.is_bound for claim in claims]),
        "borrows unit": np.array([claim.figure.borrowed for claim in claims]),
        "has own minus": asked.number < 0,
        "earlier is said": np.array([claim.timing.earlier_is_said for claim in claims]),
        "earlier is dated": np.array([claim.timing.earlier_is_dated for claim in claims]),
        "times named": np.log1p([len(claim.timing.named) for claim in claims]),
        "readings of period": np.log1p([len(claim.timing.stated) for claim in claims]),
        "plainly dated": expected.is_plainly_dated,
        "period is sure": np.array([claim.timing.is_sure for claim in claims]),
        "readings agree": periods_match(expected.periods["stated"][:, 0], expected.periods["nearest"][:, 0]),
    }


def _of_list(claim: Claim) -> Iterator[tuple[str, float]]:
    passage, folded = claim.passage, claim.passage.sentence.folded
    yield "is chinese", is_chinese(folded)
    yield "figures in sentence", np.log(len(passage.sentence.figures))
    yield "is first list", claim.figure is passage.sentence.figures[0]
    yield "opens paragraph", not passage.sentence.start
    yield "in statements", passage.sentence.setting.in_statements
    yield "indicators", min(len(claim.shape.indicators), 3)
    yield "adds a list", bool(claim.topic.parts)
    yield "names a whole", bool(claim.whole and claim.whole.concept.size)
    yield "names the issuer", says("context.own_company", folded[: claim.figure.start])
    yield (
        "under a forecast",
        any(says("links.hypothetical", fold(one)) for one in passage.sentence.setting.headings[-2:]),
    )
    yield "after a forecast", any(says("links.hypothetical", one.folded) for one in passage.before[-1:])
    yield "in a range", _is_in_range(claim)
    yield "is of the future", bool(claim.period and claim.period.end > passage.sentence.filing.calendar.current.end)
    yield "words in lead", np.log1p(claim.lead[1] - claim.lead[0]) / 3
    yield "words before", np.log1p(claim.figure.start) / 3
    yield "speaks of restating", says("context.restated", folded)
    for place, words in (("earlier", folded[: claim.lead[0]]), ("beside", folded[claim.lead[0] : claim.trail[1]])):
        yield from ((f"{cue} {place}", says(f"links.{cue}", words)) for cue in _CUES)


def _is_in_range(claim: Claim) -> bool:
    sentence = claim.passage.sentence
    pairs = [(a, b) for a, b in pairwise(sentence.figures) if claim.figure in (a, b) and a.unit == b.unit]
    return not claim.direction and any(
        pattern("aspects.range").fullmatch(sentence.folded, a.end, b.start) for a, b in pairs
    )


def context_words(asked: Index) -> Ints:
    """By line, the words around each list of the prose, which say whether any table is likely to hold it."""
    rows = np.zeros((len(asked.lines), CONTEXT_WORDS), np.int64)
    for row, line in zip(rows, asked.lines, strict=True):
        if isinstance(claim := line.first, Claim):
            bare, (start, end) = claim.passage.bare, claim.lead
            before, after = (
                _WORD.findall(bare, max(0, end - 80), end),
                _WORD.findall(bare, claim.trail[0], claim.trail[0] + 60),
            )
            words = [f"{at}<{word}" for at, word in enumerate(before[:-3:-1])]
            words += [f"{at}>{word}" for at, word in enumerate(after[:2])]
            words += [f"<{word}" for word in before[-10:]] + [f">{word}" for word in after[:6]]
            words += [f"^{word}" for word in _WORD.findall(bare, 0, min(start, 80))[:10]]
            row[: len(words)] = list(map(hashed, words))
    return rows


def of_topics(asked: Index, own: Ints, printed: Index, other: Ints) -> Columns:
    """How the bases of pairs of topics stand to each other."""
    mine, theirs = asked.measure_by_topic[own], printed.measure_by_topic[other]
    sides = {"only here": mine & ~theirs, "only there": theirs & ~mine}
    features: Columns = {
        f"{m.name} {side}".lower(): bits & m.value > 0 for side, bits in sides.items() for m in Measure
    }
    features["same basis named"] = mine & theirs > 0
    features["is a whole"] = own >= len(asked.lines)
    features["says total"] = np.array([says("links.together", fold(topic.label)) for topic in asked.topics], bool)[own]
    if printed.is_prose:
        pairs = [(asked.topics[a].nearby, printed.topics[b].nearby) for a, b in zip(own, other, strict=True)]
        mine, theirs, both = np.array([(len(a), len(b), len(a & b)) for a, b in pairs]).reshape(-1, 3).T
        features |= {"own sentence there": both / (mine + 1), "other sentence here": both / (theirs + 1)}
    return features


def of_candidates(asked: Index, printed: Index, found: Candidates, fits: Fits, is_apart: bool) -> Columns:
    """How each candidate's period, unit and place stand to the figure's."""
    figure, later = found.figure, found.later
    own, period = asked.period[figure], printed.period[later]
    distance = (printed.block[later] - asked.block[figure]) * (not is_apart)
    blocks = np.unique(printed.block)
    low, high = np.sort([asked.block[figure], printed.block[later]], 0)
    between = np.maximum(np.searchsorted(blocks, high) - np.searchsorted(blocks, low, "right"), 0)
    names = asked.unit_name[figure], printed.unit_name[later]
    precision = np.log10(asked.step[figure] / np.maximum(2 * fits.half, 1e-12)) * ~fits.is_loose * (fits.half > 0)
    return {
        "same period": periods_match(own, period),
        "very same period": own == period,
        "same end": own >> 4 == period >> 4,
        "a year apart": np.abs((own >> 4) - (period >> 4)) == 12,
        "same scope": asked.scope[figure] == printed.scope[later],
        "same role": asked.role[figure] == printed.role[later],
        "same kind": asked.kind[figure] == printed.kind[later],
        "same scale": asked.scale[figure] == printed.scale[later],
        "other unit named": (names[0] != names[1]) & (names[0] != "") & (names[1] != ""),
        "scale is open": fits.is_loose,
        "coarser by": np.clip(precision, 0, 4) / 2,
        "finer by": np.clip(-precision, 0, 4) / 2,
        "same precision": ~fits.is_loose & (np.abs(precision) < 0.01),
        "is nil": printed.value[later] == 0,
        "cells of own period": np.log1p(look_up(*np.unique(printed.period >> 4, return_counts=True), own >> 4, 0)) / 4,
        "has a negative": fits.has_negative,
        "in another document": np.full(len(found), is_apart),
        "distance": np.log1p(np.abs(distance)) / 4,
        "nearness": (not is_apart) / (1 + np.abs(distance) / 2),
        "stands after": distance > 0,
        "table between": (not is_apart) / (1 + between),
        "same section": (asked.section[figure] == printed.section[later]) & (not is_apart),
        "as long as list": asked.members.counts[asked.line[figure]] == printed.members.counts[printed.line[later]],
        "same place in list": asked.position[figure] == printed.position[later],
        **_among_rivals(printed, found, fits),
        **{
            f"same words to {reach}": asked.wording[figure, at] == printed.wording[later, at]
            for at, reach in enumerate(REACHES * printed.is_prose)
        },
    }


def _among_rivals(printed: Index, found: Candidates, fits: Fits) -> Columns:
    """Rivals that were found by the figure's digits are not counted."""
    figure, blind = found.figure, found.is_blind
    score = np.where(blind, found.likeness, 0)
    behind = np.maximum(highest(figure, score, figure.max(initial=0) + 1)[figure] - found.likeness, 0)
    size = np.abs(fits.value)
    value = np.rint(np.log(np.maximum(size, 1e-12)) * 500)
    _, copies = np.unique(key_of(figure, value), return_inverse=True)
    _, table = np.unique(key_of(figure, printed.table[found.later]), return_inverse=True)
    rivals = np.bincount(figure, blind & (behind < 0.4))[figure] - np.bincount(copies, blind & (behind < 0.4))[copies]
    return {
        "likeness": found.likeness / 4,
        "behind the best": np.minimum(behind, 3),
        "behind the best of its table": np.clip(highest(table, score, len(table))[table] - found.likeness, 0, 3),
        "equals in its table": np.log1p(
            np.maximum(
                np.bincount(table, blind & (found.likeness > highest(table, score, len(table))[table] - 0.05))[table]
                - 1,
                0,
            )
        ),
        "rank": np.log1p(np.minimum(rank_in(figure, score), 30)) / 2,
        "copies": np.log(np.maximum(np.bincount(copies, blind)[copies], 1)),
        "close rivals": np.log1p(rivals),
    }


def of_forms(asked: Index, printed: Index, found: Candidates, fits: Fits, expected: Expectations) -> Columns:
    """How the arithmetic and the periods of each candidate stand to what a sentence says."""
    figure, later, whole = found.figure, found.later, found.later_whole
    period, is_move, is_share = printed.period[later], found.earlier >= 0, whole >= 0
    earlier = np.where(is_move, printed.period[found.earlier], UNDATED)
    gap, length = ((period >> 4) - (earlier >> 4)) * is_move, printed.members.counts[printed.line[later]]
    position, listed = asked.position[figure], asked.members.counts[asked.line[figure]]
    features = _one_of("form", found.form, list(Form))
    for reading in list(READINGS)[:-1]:
        features[f"period is {reading}"] = expected.fits(reading, figure, period)
        features[f"period is first {reading}"] = expected.fits(reading, figure, period, 1)
    return features | {
        "move as said": fits.is_move == asked.is_move[figure],
        "named for its way": printed.way[later] * asked.way[figure] > 0,
        "named for the other way": printed.way[later] * asked.way[figure] < 0,
        "both negative": fits.are_negative,
        "earlier as said": expected.fits("earlier", figure, earlier),
        "earlier as first said": expected.fits("earlier", figure, earlier, 1),
        "earlier is named": expected.fits("named", figure, earlier),
        "over a year": gap == 12,
        "over a quarter": gap == 3,
        "over years": gap > 12,
        "over unlike periods": is_move & (period & 15 != earlier & 15),
        "from the one before": is_move & (printed.rank[later] - printed.rank[found.earlier] == 1),
        "from the first": is_move & (printed.rank[found.earlier] == 0),
        "as far from the first": printed.rank[later] == position,
        "as far from the last": length - printed.rank[later] == listed - position,
        "as far in reverse": length - 1 - printed.rank[later] == position,
        "is a share": is_share,
        "whole in same table": is_share & (printed.table[whole] == printed.table[later]),
        "whole in same column": is_share & (printed.column[whole] == printed.column[later]),
        "whole is total": is_share & printed.is_total[whole],
        "whole is audited": is_share & printed.is_audited[whole],
        "whole of same scope": is_share & (printed.scope[whole] == printed.scope[later]),
        "whole has same scale": is_share & (printed.scale[whole] == printed.scale[later]),
        "whole is smaller": is_share & (np.abs(printed.value[whole]) < np.abs(printed.value[later])),
        "uses an implied level": is_move & (printed.terms[found.earlier] > 1),
        "in same block": asked.block[figure] == printed.block[later],
        "in same sentence": asked.sentence[figure] == printed.sentence[later],
        "earlier in same sentence": is_move & (asked.sentence[figure] == printed.sentence[found.earlier]),
        "whole in same sentence": is_share & (asked.sentence[figure] == printed.sentence[whole]),
    }
