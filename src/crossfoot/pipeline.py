"""From files to a result, one stage after another."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from crossfoot.config import FILE_NAME, Config, read_config
from crossfoot.decision import settle
from crossfoot.decision.printed import Printed
from crossfoot.drafts.baseline import Baseline, memory_of
from crossfoot.drafts.by_hand import with_marks
from crossfoot.drafts.companions import tied_out
from crossfoot.drafts.draft import draft_of
from crossfoot.drafts.remembering import Recall
from crossfoot.drafts.stored import dump
from crossfoot.errors import CrossfootError
from crossfoot.formulas.extractor import hire_readers
from crossfoot.observations.filing import language_of_document
from crossfoot.observations.notation import Standard, standardised
from crossfoot.readers import read
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Document, Place, Table
from crossfoot.records.progress import Progress, silent
from crossfoot.records.result import Finding, Result, Source
from crossfoot.rules.deputy import Deputy
from crossfoot.rules.material import Material, gather
from crossfoot.rules.registry import RULES, load_rules, run_rules
from crossfoot.workers import Team, cores

FilePath = str | os.PathLike[str]

_MOST_WORKERS = 4  # each more takes memory and saves less time


def check(
    path: FilePath,
    *,
    companions: Sequence[FilePath] = (),
    baseline: Baseline | None = None,
    config: FilePath | None = None,
    model: FilePath | None = None,
    progress: Progress = silent,
    workers: int | None = None,
    remember: bool = True,
) -> Result:
    """Check a filing against itself and against any companions. Raises CrossfootError where that cannot be done.

    `baseline` is the result for an earlier draft, whose ties are then checked again.
    `workers` counts this process too, so with 1 no other is started. The result is the same with any number.
    Without `remember` the check is a little quicker, and its result cannot be a baseline.
    """
    if isinstance(baseline, Result) and not baseline.memory:
        raise CrossfootError("the baseline holds no ties; check the earlier draft again without remember=False")
    with opened(path, companions, config, model, progress, workers) as files:
        deputy = Deputy([content.document for content in files.contents], files.settings, files.model, files.team)
        material = files.gather(files.contents[0].document)
        checks = tied_out(run_rules(material, progress, deputy), material)
    draft, rules_off = draft_of(material, files.companions), tuple(sorted(files.settings.rules_off))
    recall = Recall(memory_of(baseline, draft.outline), draft, rules_off) if baseline else None
    checks = recall.merged(checks) if recall else checks
    findings = settle(checks, material.filing.language, recall.changed(checks) if recall else None)
    printed = Printed(files.contents)
    result = Result(
        files.sources,
        printed.findings(findings),
        tuple(map(printed.place, _unreached_tables(material, findings))),
        str(files.settings_file) if files.settings_file.is_file() else None,
        rules_off,
        printed.figures(draft.figures.values()),
        dump(draft.memory(findings, checks, recall.broken if recall else ())) if remember else {},
    )
    return with_marks(replace(result, followed=recall.followed), recall.marks) if recall else result


@dataclass(frozen=True)
class Files:
    """A filing and its companions as they were read, and what they are to be checked with."""

    contents: Sequence[Standard]
    sources: tuple[Source, ...]
    settings: Config
    settings_file: Path
    model: Path | None
    progress: Progress
    team: Team

    @property
    def companions(self) -> list[Document]:
        return [content.document for content in self.contents[1:]]

    def gather(self, filing: Document) -> Material:
        """The material for the filing as it was read, or for an edited copy of it."""
        material = gather(filing, self.companions, self.settings)
        return replace(material, model=self.model, progress=self.progress, team=self.team)


@contextmanager
def opened(
    path: FilePath,
    companions: Sequence[FilePath],
    config: FilePath | None,
    model: FilePath | None,
    progress: Progress,
    workers: int | None,
) -> Iterator[Files]:
    """Read the files and the settings. The workers are kept for the rules until the block ends."""
    if workers is None:
        workers = min(_MOST_WORKERS, cores())
    elif workers < 1:
        raise CrossfootError(f"workers must be 1 or more, not {workers}")
    settings_file = Path(config) if config else Path(path).parent / FILE_NAME
    settings = read_config(settings_file, RULES, required=bool(config))
    paths = [Path(file) for file in (path, *companions)]
    own_model = None if model is None else Path(model)
    with Team(workers, load_rules) as team:
        contents = [standardised(read(file, progress, team, settings.ocr)) for file in paths]
        hire_readers(_numbers_in_prose(contents[0].document), team)
        team.warm()
        yield Files(contents, tuple(map(_source, paths, contents)), settings, settings_file, own_model, progress, team)


def _numbers_in_prose(document: Document) -> int:
    """Returns a quick count, to judge how much there will be to extract before any sentence is read."""
    texts = (block.text.string for block in document.blocks if not isinstance(block, Table))
    return sum(len(re.findall(r"\d[\d,.]*", text)) for text in texts)


def _source(path: Path, content: Standard) -> Source:
    document = replace(content.printed, warnings=content.document.warnings)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    language = language_of_document(document)
    return Source(
        str(path), digest, document.format, language, document.pages, document.unread_pages, document.warnings, document
    )


def _unreached_tables(material: Material, findings: Sequence[Finding]) -> tuple[Place, ...]:
    judged = (finding for finding in findings if finding.verdict is not Verdict.UNCHECKED)
    reached = {place.block for found in judged for place in (found.subject, *found.evidence) if not place.document}
    firsts: dict[int, Place] = {}
    for grid in material.grids:
        if grid.block not in reached and grid.facts:
            firsts.setdefault(grid.block, next(iter(grid.facts.values())).place)
    return tuple(firsts.values())
