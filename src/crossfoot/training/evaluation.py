"""Precision, recall and F1 of relations and formulas, and the share of sentences with no mistake."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from crossfoot.formulas.extractor import Extractor
from crossfoot.formulas.formula import Measure, Node, Reading, Relation, Span, Value
from crossfoot.formulas.notation import nodes
from crossfoot.language.text import language_of
from crossfoot.reports.dag import in_words
from crossfoot.reports.plain import plain
from crossfoot.training.examples import Example


@dataclass(slots=True)
class Tally:
    right: int = 0
    found: int = 0
    labelled: int = 0

    def add(self, found: set[Hashable], labelled: set[Hashable]) -> None:
        self.right += len(found & labelled)
        self.found += len(found)
        self.labelled += len(labelled)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(1, self.labelled)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(1, self.found + self.labelled)


@dataclass(slots=True)
class Score:
    relations: Tally = field(default_factory=Tally)
    formulas: Tally = field(default_factory=Tally)
    sentences: list[tuple[int, bool]] = field(default_factory=list)  # its labelled relations; whether it is perfect
    misses: list[tuple[Example, Reading]] = field(default_factory=list)

    @property
    def perfect(self) -> float:
        return 100 * sum(perfect for _, perfect in self.sentences) / max(1, len(self.sentences))

    def add(self, example: Example, reading: Reading) -> None:
        found, labelled = (
            (reading.formulas, _snapped(reading.entities, example.entities)),
            (example.formulas, example.entities),
        )
        formulas = [{key(f, example.text, entities) for f in stated} for stated, entities in (found, labelled)]
        relations = [
            {key(node, example.text, entities) for f in stated for node in nodes(f) if not isinstance(node, Value)}
            for stated, entities in (found, labelled)
        ]
        self.formulas.add(*formulas)
        self.relations.add(*relations)
        self.sentences.append((len(relations[1]), formulas[0] == formulas[1]))
        if formulas[0] != formulas[1]:
            self.misses.append((example, reading))


def key(node: Node, text: str, entities: Mapping[str, Span]) -> Hashable:
    """Equal for nodes that say the same, whatever the order of addends or the choice between two like mentions."""
    if isinstance(node, Value):
        return entities[node.name]
    if isinstance(node, Measure):
        words = [text[slice(*entities[n])].lower() if n in entities else n for n in (node.indicator, node.time)]
        return (*words, node.member, node.before)
    if node.operator in ("+", "*", "="):
        return node.operator, frozenset(key(part, text, entities) for part in _chain(node, node.operator))
    left, right = key(node.left, text, entities), key(node.right, text, entities)
    return ("<", right, left) if node.operator == ">" else (node.operator, left, right)


def _chain(node: Node, operator: str) -> list[Node]:
    if isinstance(node, Relation) and node.operator == operator:
        return _chain(node.left, operator) + _chain(node.right, operator)
    return [node]


def _snapped(found: Mapping[str, Span], labelled: Mapping[str, Span]) -> dict[str, Span]:
    """A found entity counts as the labelled one of its kind that it overlaps most."""

    def nearest(name: str, span: Span) -> Span:
        shared = [(min(span[1], b) - max(span[0], a), (a, b)) for n, (a, b) in labelled.items() if n[0] == name[0]]
        return max([(0.5, span), *shared])[1]

    return {name: nearest(name, span) for name, span in found.items()}


def evaluate(extractor: Extractor, examples: Sequence[Example]) -> dict[tuple[str, str], Score]:
    """By language and setting: entities `given`, on the sentences that have a formula; or `bare` text, on all."""
    stating = [example for example in examples if example.formulas]
    readings = {
        "given": (stating, extractor.read([e.text for e in stating], entities=[e.entities for e in stating])),
        "bare": (examples, extractor.read([example.text for example in examples])),
    }
    scores: dict[tuple[str, str], Score] = defaultdict(Score)
    for setting, (asked, answers) in readings.items():
        for example, reading in zip(asked, answers, strict=True):
            scores[language_of(example.text), setting].add(example, reading)
    return dict(sorted(scores.items(), reverse=True))


def table(scores: Mapping[tuple[str, str], Score]) -> Iterator[str]:
    yield f"{'':20}{'relations':^21}{'formulas':^21}{'perfect':>10}"
    yield f"{'':10}{'sentences':>10}" + f"{'P':>7}{'R':>7}{'F1':>7}" * 2 + f"{'sentences':>10}"
    for (language, setting), score in scores.items():
        tallies = "".join(f"{t.precision:7.2f}{t.recall:7.2f}{t.f1:7.2f}" for t in (score.relations, score.formulas))
        yield f"{language} {setting:7}{len(score.sentences):10}{tallies}{score.perfect:10.2f}"


def miss_lines(scores: Mapping[tuple[str, str], Score]) -> Iterator[str]:
    for (_, setting), score in scores.items():
        for example, reading in score.misses:
            labelled, found = in_words(Reading(example.text, example.entities, example.formulas)), in_words(reading)
            yield f"{setting}: {plain(example.text)}"
            yield from (f"  labelled  {formula}" for formula in labelled if formula not in found)
            yield from (f"  found     {formula}" for formula in found if formula not in labelled)
