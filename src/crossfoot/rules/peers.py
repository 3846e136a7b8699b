"""Words that put the issuer above or below its peers, against the table beside them that gives the peers' average.

The peers' figures are brought up to date later than the words: `公司毛利率高于同行业平均水平` conflicts where the
issuer's is the lower in every period. Where it is so only in some, the words must say `均` or "each" to be raised.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact
from crossfoot.records.checks import Check, Verdict
from crossfoot.rules.courses import Outcome, judged, mentions, sign_of
from crossfoot.rules.material import Material

RULE = "peers"
_LEAST_COVER = 0.5  # of a short name by the issuer's full one: 安妮股份 for 厦门安妮


def find_checks(material: Material) -> Iterator[Check]:
    for mention, words in mentions(material, "against_peers"):
        lines = list(material.subjects.beside(mention.sentence))
        pairs = list(_pairs(material, lines)) if mention.name and mention.periods != () else []
        throughout = says("trends.throughout", words[0])
        names = [mention.name] if says("mentions.share", mention.name) else pattern("mentions.and").split(mention.name)
        for name in names:
            named = [(own, peers) for own, peers, about in pairs if _is_about(material, name, own, about)]
            found = [(own, fact, other) for own, peers in named for fact, other in _of_periods(mention, own, peers)]
            if found and (found[0][1].unit.is_rate or not says("mentions.share", name)):
                verdict, cited = _verdict([pair for _, *pair in found], sign_of(words["way"]), throughout=throughout)
                outcome = Outcome(verdict, Line(replace(found[0][0].topic, label=name), list(cited)), cited)
                yield from judged(RULE, mention.sentence.place(mention.span), [outcome], is_sure=not mention.is_reason)


def _pairs(material: Material, lines: list[Line[Fact]]) -> Iterator[tuple[Line[Fact], Line[Fact], str]]:
    """The issuer's line and the peers' average, with the label that they share. Companies are rows, or else columns."""
    for peers in lines:
        mean = peers.first
        is_row, is_column = (says("trends.peers_average", fold(label)) for label in (mean.row.label, mean.column.label))
        for own in lines if is_row or is_column else ():
            fact = own.first
            if is_row and fact.column is mean.column and fact.row.parents == mean.row.parents:
                company, shared = fact.row.label, " ".join((*mean.row.parents, *mean.column.headers))
            elif is_column and fact.row is mean.row:
                company, shared = fact.column.headers[-1], mean.row.label
            else:
                continue
            is_short_name = material.glossary.terms(company).share_in(material.issuer.parts.keys()) >= _LEAST_COVER
            if own is not peers and (is_short_name or pattern("mentions.issuer").fullmatch(fold(company))):
                yield own, peers, shared


def _is_about(material: Material, name: str, line: Line[Fact], shared: str) -> bool:
    """Where the labels name no indicator, the table's caption, heading or corner must."""
    terms, label = material.glossary.terms(name), material.glossary.terms(shared)
    if label.size > 1:
        return terms.key == label.key
    titles = line.topic.title, line.topic.heading, material.glossary.terms(line.first.grid.table.rows[0][0].text.string)
    return terms.size > 1 and any(terms.share_in(title.parts.keys()) == 1 for title in titles)


def _of_periods(mention: Mention, own: Line[Fact], peers: Line[Fact]) -> Iterator[tuple[Fact, Fact]]:
    for fact in own.facts:
        is_meant = not mention.periods or (fact.period and any(map(fact.period.matches, mention.periods)))
        if is_meant and (other := peers.at(fact.period)) and not (fact.nil or other.nil):
            yield fact, other


def _verdict(pairs: list[list[Fact]], sign: int, *, throughout: bool) -> tuple[Verdict | None, Sequence[Fact]]:
    against = [(own, peers) for own, peers in pairs if (own.number - peers.number) * sign < 0]
    if not against:
        return Verdict.AGREES, pairs[0]
    return Verdict.CONFLICTS if throughout or len(against) == len(pairs) else None, against[0]
