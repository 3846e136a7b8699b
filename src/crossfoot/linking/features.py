"""What the words around a figure say of whether any table will hold it. Its digits are not among them."""

from crossfoot.language.directions import direction_of
from crossfoot.language.figures import Figure
from crossfoot.language.text import is_chinese
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Claim, Combined
from crossfoot.linking.discourse import Passage
from crossfoot.linking.naming import Naming
from crossfoot.linking.recomputing import is_bound
from crossfoot.linking.ways import Form, form_of
from crossfoot.observations.filing import Scope

_CUES = ("hypothetical", "part_of", "cause", "excluding", "deal", "together", "refers_back", "per_unit")


def of_figure(passage: Passage, figure: Figure, claims: list[Claim], naming: Naming) -> list[float]:
    return [
        *_of_sentence(passage, figure),
        *_of_formula(claims),
        *_of_words_beside(passage, figure),
        *(figure.unit.kind is kind for kind in Kind),
        figure.unit.scale is None,
        figure.unit.scale == 1,
        figure.hedge is not None,
        *(min(terms.size, 16) / 16 for terms in naming[:5]),
        *(not terms.size for terms in (naming.lead, naming.trail, *(naming.others[-1:] or [naming.name]))),
        naming.name.share_in(naming.lead.parts.keys()),
        naming.lead.share_in(naming.name.parts.keys()),
        naming.name.share_in(naming.opening.parts.keys()),
        naming.name.share_in(passage.heading.parts.keys()),
    ]


def _of_sentence(passage: Passage, figure: Figure) -> list[float]:
    sentence, run = passage.sentence, passage.run_of(figure)
    return [
        is_chinese(sentence.folded),
        bool(passage.reading.formulas),
        min(len(sentence.figures), 8) / 8,
        run is passage.runs[0],
        min(len(run), 4) / 4,
        passage.scope is Scope.PARENT,
        passage.scope is Scope.OTHER,
        passage.names_a_company,
        says("context.own_company", sentence.folded[: figure.start]),
        says("context.restated", sentence.folded),
        sentence.setting.in_statements,
    ]


def _of_formula(claims: list[Claim]) -> list[float]:
    forms = [form_of(claim) for claim in claims]
    return [
        *(form in forms for form in Form),
        len(claims) > 1,
        any(claim.mentions[0].inherited for claim in claims),
        any(isinstance(claim.quantity, Combined) and claim.quantity.operator == "+" for claim in claims),
        any(len(claim.mentions) > 2 for claim in claims),
        any(map(is_bound, claims)),
    ]


def _of_words_beside(passage: Passage, figure: Figure) -> list[float]:
    folded, run = passage.sentence.folded, passage.run_of(figure)
    start, end = passage.clause_at(figure.start + 1)
    direction = direction_of(folded, (figure.start, figure.end))
    places = folded[:start], folded[max(start, run[0].start - 60) : run[0].start], folded[run[-1].end : end][:40]
    return [
        direction is not None,
        bool(direction and direction.adjacent),
        bool(direction and not direction.sign),
        says("links.reaching", folded[max(0, run[0].start - 8) : run[0].start]),
        says("links.narrowing", folded[run[-1].end : run[-1].end + 16]),
        says("links.as_share", places[1]) or places[2].startswith(" of "),
        *(says(f"links.{cue}", words) for cue in _CUES for words in places),
    ]
