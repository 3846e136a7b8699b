"""From the files that a user names to a trained model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.formulas.extractor import Extractor
from crossfoot.formulas.model import FILE_NAME, SHIPPED, Model
from crossfoot.formulas.settings import Settings
from crossfoot.language.figures import find_figures
from crossfoot.language.text import is_chinese
from crossfoot.records.progress import Progress
from crossfoot.training import evaluation, filings
from crossfoot.training.corpus import Corpus
from crossfoot.training.examples import Example, read_examples, split
from crossfoot.training.trainer import CHECKPOINT, Recipe, train

_FURTHER_RATE = 1e-3  # gentler than for a new model, so that less is forgotten


@dataclass(frozen=True, slots=True)
class Job:
    labels: Sequence[Path]
    output: Path
    filings: Sequence[Path]
    excluded: Sequence[str]
    mined: Sequence[Path]
    start: str | None
    settings: Settings
    epochs: int
    hold_out: int
    seed: int
    resume: bool

    def run(self, progress: Progress, say: Callable[[str], None]) -> None:
        self._refuse_output()
        start = None if self.start is None else Model.load(SHIPPED if self.start == "shipped" else Path(self.start))
        given, mined = read_examples(self.labels), read_examples(self.mined)
        own, plain = self._from_filings(progress, say)
        labelled, held_out = split(given + own, self.hold_out)
        if not labelled:
            raise CrossfootError("every sentence is held out: lower --hold-out")
        known = {example.text for example in given + own}
        corpus = Corpus(labelled, [e for e in split(mined, self.hold_out)[0] if e.text not in known], plain)
        say(
            f"sentences: {len(labelled)} labelled, {len(corpus.mined)} mined, {len(plain)} plain,"
            f" {len(held_out)} held out"
        )
        recipe = Recipe(self.settings, self.seed, self.epochs, len(labelled))
        self.output.mkdir(parents=True, exist_ok=True)
        model = train(
            corpus,
            replace(recipe, rate=_FURTHER_RATE) if start else recipe,
            self.output,
            start=start,
            resume=self.resume,
            progress=progress,
            after_epoch=lambda epoch, loss, _: say(f"epoch {epoch} of {self.epochs}: loss {loss:.3f}"),
        )
        if held_out:
            say("\n".join(evaluation.table(evaluation.evaluate(Extractor(model), held_out))))

    def _refuse_output(self) -> None:
        if self.output.exists() and not self.output.is_dir():
            raise CrossfootError(f"{self.output} is a file: give a folder for the model")
        if self.resume and not (self.output / CHECKPOINT).is_file():
            raise CrossfootError(f"{self.output} holds no {CHECKPOINT} to resume from: leave out --resume")
        if not self.resume and (self.output / FILE_NAME).exists():
            raise CrossfootError(f"{self.output} already holds a model: add --resume, or choose another folder")

    def _from_filings(self, progress: Progress, say: Callable[[str], None]) -> tuple[list[Example], list[str]]:
        """The sentences that the project's own labels point at, and those to learn words from."""
        labels, own, plain = filings.offset_labels(), [], []
        paths = filings.find_filings(self.filings, self.excluded)
        # A data set does not name its issuers, so only the sentences that were chosen and labelled are taken.
        for path in (path for path in paths if path.suffix == ".json"):
            own += filings.labelled(filings.quoted_sentences(path), labels.get(path.name, {}))
        for name, document in filings.documents([path for path in paths if path.suffix != ".json"], progress, say):
            sentences = filings.sentences_of(document)
            own += filings.labelled(sentences, labels.get(name, {}))
            # A few thousand characters are soon learned, so in Chinese the sentences with figures are plenty.
            plain += [text for text in sentences if not is_chinese(text) or find_figures(text)]
        return own, plain
