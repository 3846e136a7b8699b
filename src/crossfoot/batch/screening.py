"""`crossfoot events` as a job."""

from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from crossfoot import readers
from crossfoot.batch.job import Answer, Job
from crossfoot.batch.run import Batch, Summaries
from crossfoot.events import cells, news
from crossfoot.events.finder import Finder
from crossfoot.events.leads import Answer as Answered
from crossfoot.events.leads import Screening, party_of
from crossfoot.events.model import ANSWERER, HEADER, READER
from crossfoot.events.screening import Wanted, screen
from crossfoot.reports import leads
from crossfoot.reports.leads.data import as_json

_finder = cache(Finder.load)


@dataclass(frozen=True)
class FindingEvents(Job):
    command = "events"
    endings = news.ENDINGS

    wanted: Wanted
    columns: tuple[str, ...]

    @classmethod
    def of(cls, model: str, wanted: Wanted, columns: list[str]) -> "FindingEvents":
        names = () if model == "shipped" else (HEADER, READER, ANSWERER)
        return cls({name: Path(model, name).read_bytes() for name in names}, wanted, tuple(columns))

    def start(self, folder: Path) -> None:
        self._finder(folder)

    def run(self, path: Path, name: str, folder: Path) -> Answer:
        ending = path.suffix.lower()
        is_prose = ending in readers.ENDINGS and ending not in cells.ENDINGS  # a folder may hold both kinds
        read = news.read_news(path, () if is_prose else self.columns)
        screening = screen(read, self._finder(folder), self.wanted, workers=1)
        return Answer(as_json(screening), asdict(screening))

    def _finder(self, folder: Path) -> Finder:
        return _finder(folder if self.files else None)


def combined(batch: Batch) -> Screening:
    """One table for the whole folder, in which each place and warning begins with its file."""
    passages, left_out, answers, warnings, parties = 0, 0, [], [], []
    for record in batch.records:
        if record.row is None:
            warnings.append(f"{record.name} failed: {record.error}")
            continue
        passages += record.row["passages"]
        left_out += record.row["left_out"]
        answers += [Answered.of(one | {"where": f"{record.name}: {one['where']}"}) for one in record.row["answers"]]
        parties = [party_of(party) for party in record.row["parties"]]
        warnings += [f"{record.name}: {warning}" for warning in record.row["warnings"]]
    if batch.left_out:
        endings = ", ".join(f"{ending} ({count:,})" for ending, count in sorted(batch.left_out.items()))
        warnings.append(f"files of other kinds were left out: {endings}")
    return Screening(passages, answers, warnings, left_out, parties)


def summaries(language: str) -> Summaries:
    def render(ending: str, batch: Batch) -> bytes:
        return leads.render(combined(batch), ending, language)

    return {f"summary{ending}": partial(render, ending) for ending in leads.ENDINGS}
