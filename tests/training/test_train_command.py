import numpy as np
import pytest
from training.invented import EVERY_OPERATOR
from typer.testing import CliRunner

pytest.importorskip("torch")

from crossfoot.cli import app
from crossfoot.formulas.model import Model
from crossfoot.formulas.settings import Architecture, Settings
from crossfoot.training import timing
from crossfoot.training.corpus import Corpus
from crossfoot.training.trainer import Recipe, train


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.jsonl").write_text("\n".join(example.line() for example in EVERY_OPERATOR), encoding="utf-8")
    return lambda command: CliRunner().invoke(app, command.split())


def test_a_model_trained_on_own_lines_can_check_a_filing(run, tmp_path):
    assert run("train formulas own.jsonl -o mine --from shipped --epochs 1").exit_code == 0
    filing = "| | 2023 |\n|---|---|\n| Revenue | $125 |\n| Costs | $80 |\n\nRevenue was $125 in 2023.\n"
    (tmp_path / "report.md").write_text(filing, encoding="utf-8")
    assert run("check report.md --model mine").exit_code == 0
    assert "already holds a model" in run("train formulas own.jsonl -o mine").stderr
    assert (
        "other sentences or options"
        in run("train formulas own.jsonl -o mine --from shipped --epochs 2 --resume").stderr
    )


def test_the_papers_architecture_can_be_chosen(run, tmp_path):
    assert run("train formulas own.jsonl -o paper --architecture paper --epochs 1").exit_code == 0
    assert Model.load(tmp_path / "paper").settings.architecture is Architecture.LAYERS


def test_a_bad_line_is_named_by_its_number(run, tmp_path):
    line = '{"text": "Sales were $5.", "entities": {"v1": [11, 13]}, "formulas": ["i1@now=v1"]}'
    (tmp_path / "bad.jsonl").write_text(f"{EVERY_OPERATOR[0].line()}\n{line}", encoding="utf-8")
    result = run("train formulas bad.jsonl -o model")
    assert result.exit_code == 2
    assert "bad.jsonl, line 2: 'i1@now=v1' uses i1" in result.stderr
    assert not (tmp_path / "model").exists()


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    corpus, recipe = (
        Corpus(EVERY_OPERATOR),
        Recipe(Settings(Architecture.SLOTS, 8, 8, 1, 64, 8, 1), epochs=2, sentences=8),
    )

    def interrupt(*_):
        raise KeyboardInterrupt

    unbroken = train(corpus, recipe, tmp_path)
    with pytest.raises(KeyboardInterrupt):
        train(corpus, recipe, tmp_path, after_epoch=interrupt)
    assert not np.allclose(Model.load(tmp_path).weights["leaf.weight"], unbroken.weights["leaf.weight"], atol=1e-4)
    resumed = train(corpus, recipe, tmp_path, resume=True)
    for name, weights in unbroken.weights.items():
        np.testing.assert_allclose(resumed.weights[name], weights, atol=1e-6, err_msg=name)


def test_the_plots_are_drawn(run, tmp_path, capsys):
    assert run("evaluate formulas own.jsonl --plot accuracy.svg").exit_code == 0
    assert "relations in the sentence" in (tmp_path / "accuracy.svg").read_text(encoding="utf-8")
    timing.main("own.jsonl", "2", "times.svg")
    assert "by layer and batch, 32" in (tmp_path / "times.svg").read_text(encoding="utf-8")
