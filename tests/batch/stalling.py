"""The real check, held up once so that a test can kill the worker that has it."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from batch.jobs import PATIENCE

from crossfoot.batch.checking import Checking


@dataclass(frozen=True, kw_only=True)
class Stalling(Checking):
    name: str
    mark: Path

    def run(self, path, name, folder):
        if name == self.name and not self.mark.exists():
            self.mark.write_text(os.environ["WORKER"])
            time.sleep(2 * PATIENCE)
        return super().run(path, name, folder)
