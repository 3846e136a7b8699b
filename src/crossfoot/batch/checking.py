"""`crossfoot check` as a job."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from crossfoot.batch.job import Answer, Job
from crossfoot.batch.run import Batch, Summaries
from crossfoot.config import FILE_NAME as SETTINGS
from crossfoot.formulas.model import FILE_NAME as MODEL
from crossfoot.formulas.model import Model
from crossfoot.readers import ENDINGS
from crossfoot.reports import json_report
from crossfoot.reports.report import Report
from crossfoot.reports.summary.model import Filing, Summary, row_of


@dataclass(frozen=True)
class Checking(Job):
    command = "batch"
    endings = ENDINGS
    beside = (SETTINGS,)

    language: str | None = None
    settings_name: str | None = None  # of the settings among `files`

    @classmethod
    def of(cls, config: Path | None, model: Path | None, language: str | None) -> "Checking":
        """Settings or a model that cannot be used are refused here, and not once for each filing."""
        files = {}
        if config:
            from crossfoot.config import read_config
            from crossfoot.rules.registry import RULES

            read_config(config, RULES, required=True)
            files[SETTINGS] = config.read_bytes()
        if model:
            Model.load(model)
            files[MODEL] = (model / MODEL).read_bytes()
        return cls(files, language, config.name if config else None)

    def start(self, folder: Path) -> None:
        from crossfoot import pipeline  # noqa: F401
        from crossfoot.formulas.extractor import Extractor

        Extractor.load(self._model(folder))

    def run(self, path: Path, name: str, folder: Path) -> Answer:
        from crossfoot import pipeline

        config = folder / SETTINGS if SETTINGS in self.files else None
        result = pipeline.check(path, config=config, model=self._model(folder), workers=1)
        # The report names the user's files, and not our copies.
        settings = result.settings and (self.settings_name or str(PurePosixPath(name).with_name(SETTINGS)))
        result = replace(result, documents=(replace(result.documents[0], path=name),), settings=settings)
        report = Report(result, self.language or result.documents[0].language, path)
        return Answer(json_report.render(report), row_of(result))

    def _model(self, folder: Path) -> Path | None:
        return folder if MODEL in self.files else None

    def summary(self, batch: Batch) -> Summary:
        filings = [
            Filing(record.name, record.result, record.sha256, record.seconds, record.error, **record.row or {})
            for record in batch.records
        ]
        languages = Counter(filing.language for filing in filings if filing.language)
        language = self.language or max(languages, key=languages.__getitem__, default="en")
        return Summary(batch.folder.resolve().name, language, filings, batch.left_out)

    def summaries(self) -> Summaries:
        from crossfoot.reports.summary import html, json_summary, workbook

        return {
            "summary.json": lambda batch: json_summary.render(self.summary(batch)),
            "summary.xlsx": lambda batch: workbook.render(self.summary(batch)),
            "summary.html": lambda batch: html.render(self.summary(batch)),
        }
