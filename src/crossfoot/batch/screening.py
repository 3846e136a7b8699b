"""`crossfoot events` as a job."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from crossfoot import readers
from crossfoot.batch.job import Answer, Job
from crossfoot.batch.run import Batch, Summaries
from crossfoot.events import cells, news
from crossfoot.events.finder import Finder
from crossfoot.events.leads import Lead, Screening, in_order, screen
from crossfoot.events.model import ANSWERER, HEADER, READER
from crossfoot.events.watchlist import Watchlist
from crossfoot.reports import leads

_finder = cache(Finder.load)


@dataclass(frozen=True)
class FindingEvents(Job):
    command = "events"
    endings = news.ENDINGS

    event: str | None
    columns: tuple[str, ...]
    watched: Watchlist | None

    @classmethod
    def of(cls, model: str, event: str | None, columns: list[str], watched: Watchlist | None) -> "FindingEvents":
        names = () if model == "shipped" else (HEADER, READER, ANSWERER)
        return cls({name: Path(model, name).read_bytes() for name in names}, event, tuple(columns), watched)

    def start(self, folder: Path) -> None:
        self._finder(folder)

    def run(self, path: Path, name: str, folder: Path) -> Answer:
        ending = path.suffix.lower()
        is_prose = ending in readers.ENDINGS and ending not in cells.ENDINGS  # a folder may hold both kinds
        read = news.read_news(path, () if is_prose else self.columns)
        screening = screen(read, self._finder(folder), self.event, self.watched, workers=1)
        return Answer(leads.as_json(screening), asdict(screening))

    def _finder(self, folder: Path) -> Finder:
        return _finder(folder if self.files else None)


def combined(batch: Batch) -> Screening:
    """One table for the whole folder, in which each place and warning begins with its file."""
    passages, found, warnings = 0, [], []
    for record in batch.records:
        if record.row is None:
            warnings.append(f"{record.name} failed: {record.error}")
            continue
        passages += record.row["passages"]
        found += [Lead(**lead | {"where": f"{record.name}: {lead['where']}"}) for lead in record.row["leads"]]
        warnings += [f"{record.name}: {warning}" for warning in record.row["warnings"]]
    if batch.left_out:
        endings = ", ".join(f"{ending} ({count:,})" for ending, count in sorted(batch.left_out.items()))
        warnings.append(f"files of other kinds were left out: {endings}")
    return Screening(passages, in_order(found), warnings)


SUMMARIES: Summaries = {
    "summary.json": lambda batch: leads.as_json(combined(batch)),
    "summary.csv": lambda batch: leads.as_csv_file(combined(batch)),
}
