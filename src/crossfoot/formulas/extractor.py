"""Reads sentences into formulas with a trained model."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from crossfoot.formulas import encoder, layers, slots
from crossfoot.formulas.backend import Backend, Numpy, Tensor
from crossfoot.formulas.features import Nodes, leaves, token_features
from crossfoot.formulas.filling import Filler
from crossfoot.formulas.formula import Reading, Relation, Span
from crossfoot.formulas.model import SHIPPED, Model
from crossfoot.formulas.notation import names, renamed
from crossfoot.formulas.settings import Architecture
from crossfoot.formulas.tagger import best_tags, tagged_spans, with_proposals
from crossfoot.formulas.tokens import Tokens, named, tokenise
from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import Lexicon
from crossfoot.records.progress import Progress, silent
from crossfoot.workers import Job, Team

MOST_CHARACTERS = 3000
MOST_ENTITIES = 120
_PIECE, _STRETCH = 40, 160  # sentences
_FIGURES_FOR_A_WORKER = 500  # prose with fewer is read before a worker has loaded the model
_BATCH_TOKENS = 6000
_BATCH_PAIRS = 3000
_TOKEN = re.compile(r"\d[\d,.]*[%万亿元]*|[A-Za-z]+|\S")  # roughly, to sort sentences by the steps that they take


class Extractor:
    def __init__(self, model: Model, net: Backend | None = None) -> None:
        self.model = model
        self._net = net or Numpy(model.weights)

    @staticmethod
    def load(model: Path | None = None) -> "Extractor":
        """The shipped model, or the one in a folder that training wrote."""
        return _shipped() if model is None else Extractor(Model.load(model))

    def read(
        self,
        sentences: Sequence[str],
        lexicon: Lexicon | None = None,
        progress: Progress = silent,
        entities: Sequence[Mapping[str, Span] | None] | None = None,
    ) -> list[Reading]:
        """A reading of each sentence. Where its entities are given they are used as given.

        Otherwise a reading holds every figure, and the times and indicators that its formulas use.
        """
        lexicon = lexicon or _word_list()
        readings: dict[int, Reading] = {}
        waiting: dict[int, Tokens] = {}
        for at, (text, given) in enumerate(zip(sentences, entities or [None] * len(sentences), strict=True)):
            tokens = tokenise(text, lexicon, given) if len(text) <= MOST_CHARACTERS else None
            if tokens is None or len(tokens.entities) > MOST_ENTITIES:
                readings[at] = _too_long(text, given)
            elif not tokens.words:
                readings[at] = Reading(text, tokens.entities, ())
            else:
                waiting[at] = tokens
        for batch in batches({at: len(tokens.words) for at, tokens in waiting.items()}, _BATCH_TOKENS):
            readings.update(zip(batch, self._read_batch([waiting[at] for at in batch]), strict=True))
            progress("extracting", len(readings), len(sentences))
        return [readings[at] for at in range(len(sentences))]

    def _read_batch(self, batch: list[Tokens]) -> list[Reading]:
        net, model = self._net, self.model
        states, whole = encoder.encode(net, model.settings, [token_features(t, model.vocabulary) for t in batch])
        tags = best_tags(net.array(encoder.tag_scores(net, states)), batch)
        entities = [
            tokens.entities if tokens.given else with_proposals(tokens, tagged_spans(tokens, row))
            for tokens, row in zip(batch, tags, strict=True)
        ]
        nodes = {at: leaves(batch[at], found) for at, found in enumerate(entities) if len(found) <= MOST_ENTITIES}
        formulas: dict[int, list[Relation] | None] = {}
        for group in batches({at: len(found.kinds) ** 2 for at, found in nodes.items()}, _BATCH_PAIRS):
            found = self._formulas(states[group], whole[group], [nodes[at] for at in group])
            formulas.update(zip(group, found, strict=True))
        return [_reading(tokens, entities[at], formulas.get(at)) for at, tokens in enumerate(batch)]

    def _formulas(self, states: Tensor, whole: Tensor, nodes: list[Nodes]) -> Sequence[list[Relation] | None]:
        net, settings = self._net, self.model.settings
        table = encoder.node_table(nodes)
        leaf_states = encoder.leaf_states(net, states, whole, table)
        if settings.architecture is Architecture.LAYERS:
            return [layers.grow(net, settings, leaf_states[row], found) for row, found in enumerate(nodes)]
        scores = slots.score(net, settings, leaf_states, table)[-1].arrays(net)
        return [Filler(found, scores, row).formulas() for row, found in enumerate(nodes)]


def hire_readers(figures: int, team: Team) -> None:
    """Starts the workers that prose with so many figures is worth."""
    team.hire(figures // _FIGURES_FOR_A_WORKER)


def start_reading(
    sentences: Sequence[str], model: Path | None, lexicon: Lexicon, team: Team
) -> Job[list[str], list[Reading]]:
    """Returns the job of reading each different sentence once, which the team's workers begin at once.

    Sentences of like length make a piece, within a stretch of the filing, so that its start can be used while the rest
    is read. The pieces are the same with any team, and so are the readings.
    """
    stretches = _cut(list(dict.fromkeys(sentences)), _STRETCH)
    by_length = (sorted(texts, key=lambda text: len(_TOKEN.findall(text)), reverse=True) for texts in stretches)
    return team.share(partial(_reader, model, lexicon), [piece for texts in by_length for piece in _cut(texts, _PIECE)])


def _cut(texts: list[str], size: int) -> list[list[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]


def _reader(model: Path | None, lexicon: Lexicon) -> Callable[[list[str]], list[Reading]]:
    """The model is loaded for the job alone, which is quick, so that its memory is free for what follows."""
    return partial(Extractor(Model.load(model or SHIPPED)).read, lexicon=lexicon)


def batches(sizes: Mapping[int, int], budget: int) -> Iterator[list[int]]:
    """Groups of items of like size, each within the budget once padded to its largest."""
    batch: list[int] = []
    for item in sorted(sizes, key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[item] > budget:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _too_long(text: str, given: Mapping[str, Span] | None) -> Reading:
    entities = named("v", [(figure.start, figure.end) for figure in find_figures(text)]) if given is None else given
    return Reading(text, entities, (), too_long=True)


def _reading(tokens: Tokens, entities: dict[str, Span], formulas: list[Relation] | None) -> Reading:
    if formulas is None:
        return _too_long(tokens.text, entities if tokens.given else None)
    if tokens.given:
        return Reading(tokens.text, entities, tuple(formulas))
    used = {name for formula in formulas for name in names(formula)}
    kept: dict[str, Span] = {}
    for kind in "vti":
        kept |= named(
            kind, [span for name, span in entities.items() if name[0] == kind and (kind == "v" or name in used)]
        )
    by_span = {span: name for name, span in kept.items()}
    renaming = {name: by_span[span] for name, span in entities.items() if name in used} | {"it": "it", "now": "now"}
    return Reading(tokens.text, kept, tuple(renamed(formula, renaming.__getitem__) for formula in formulas))


@cache
def _shipped() -> Extractor:
    return Extractor(Model.load(SHIPPED))


@cache
def _word_list() -> Lexicon:
    return Lexicon()
