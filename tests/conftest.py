import os
import sys
from textwrap import dedent
from types import SimpleNamespace

import pytest

# The tests call the library, which leaves threads alone. On a busy machine those of numpy and torch wait on each other,
# and the tests take six times as long. Both read this when they are first imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from crossfoot.formulas.model import SHIPPED, Model
from crossfoot.pipeline import check
from crossfoot.readers.markdown import read_markdown
from crossfoot.records.progress import silent
from crossfoot.rules.material import gather


class _SkipWithoutExtra:
    """The last to be asked for a module. A test that comes to need torch or ONNX Runtime is skipped without it."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in ("torch", "onnxruntime"):
            pytest.skip(f"needs {name}, which the `test-all` extra installs", allow_module_level=True)


sys.meta_path.append(_SkipWithoutExtra)


@pytest.fixture(autouse=True, scope="session")
def _receipts_apart(tmp_path_factory):
    """The receipts of what the tests write stay out of the developer's own folder."""
    os.environ["XDG_STATE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(autouse=True, scope="session")
def _memory_kept():
    """A check reads the formula model anew and hands memory back as it goes, which is much of a tiny filing's time.

    Here one read-only model serves every check. The commands and workers that tests start still do both.
    """
    shipped = Model.load(SHIPPED)
    for weights in shipped.weights.values():
        weights.flags.writeable = False
    loaded = SimpleNamespace(load=lambda folder: shipped if folder == SHIPPED else Model.load(folder))
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr("crossfoot.formulas.extractor.Model", loaded)
        patched.setattr("crossfoot.workers.memory._call_glibc", lambda *_: None)
        yield


@pytest.fixture
def check_markdown(tmp_path):
    """Check a tiny filing written inline. Further texts are its companions."""

    def run(*texts, **options):
        paths = [tmp_path / f"filing-{number}.md" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(dedent(text), encoding="utf-8")
        return check(paths[0], companions=paths[1:], **options)

    return run


@pytest.fixture
def material_of():
    """The sentences and facts of a tiny filing written inline, for testing one stage or one rule alone."""

    def run(*texts):
        first, *others = (read_markdown(dedent(text).encode(), silent) for text in texts)
        return gather(first, others)

    return run


@pytest.fixture
def flagged(check_markdown):
    """The conflicts of a tiny filing, or its doubts, as (printed, expected)."""

    def run(*texts, verdict="conflicts", **options):
        findings = check_markdown(*texts, **options).checks
        return [(found.subject.text, found.expected) for found in findings if found.verdict == verdict]

    return run


@pytest.fixture(scope="session")
def events_model(tmp_path_factory):
    """The paper's model in miniature, pruned as it learns invented news."""
    pytest.importorskip("torch")
    from events.news import train_tiny

    folder = tmp_path_factory.mktemp("events")
    assert train_tiny(folder, "--epochs", 24, "--keep", 0.5).exit_code == 0
    return folder / "model"
