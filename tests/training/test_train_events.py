import json
import random
import re

import pytest
from events.news import FRAUD, SLUMP, passages, train_tiny, write_lines
from typer.testing import CliRunner

pytest.importorskip("torch")

import torch

from crossfoot import CrossfootError, find_event_subjects
from crossfoot.cli import app
from crossfoot.events.settings import Design
from crossfoot.training.events import checkpoints, trainer
from crossfoot.training.events.notes import passages_of
from crossfoot.training.events.passages import Passage, Row, fold_of, merged, read_rows
from crossfoot.training.events.swapping import Swapper


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


@pytest.fixture(scope="module")
def trained(events_model):
    return events_model


def test_a_trained_model_names_the_company_and_not_its_neighbour(trained):
    text = "栖棠电子发布新款产品。云岚药业虚增利润被罚。"
    [found] = find_event_subjects(text, FRAUD, model=trained)
    assert (found.text, found.start, found.end, found.event) == ("云岚药业", 11, 15, FRAUD)


def test_pruning_leaves_the_share_that_was_asked_for(trained):
    layers = checkpoints.restore(trained)[0].reader.encoder.layers
    assert sum(layer.mix.weight.shape[1] for layer in layers) == 32


def test_a_models_answers_can_teach_another(trained, tmp_path):
    line = {"id": "9", "text": "松澜科技净利大降三成。", "event": SLUMP}
    unlabelled, answers = write_lines(tmp_path / "more.jsonl", [line]), tmp_path / "answers.jsonl"
    assert run("evaluate", "events", unlabelled, "--model", trained, "--answers", answers).exit_code == 0
    assert json.loads(answers.read_bytes())["names"] == [[0, 4, SLUMP]]
    given = "train", "events", unlabelled, trained.with_name("train.jsonl"), "--from", trained, "--epochs", 0.1
    plain, taught = run(*given, "-o", tmp_path / "a"), run(*given, "-o", tmp_path / "b", "--answers", answers)
    assert [int(result.stderr.split()[4]) for result in (plain, taught)] == [228, 229]


def test_teachers_bring_a_pruned_model_to_their_own_answers_with_hardly_a_label(tmp_path):
    assert train_tiny(tmp_path, "--question", "late", "--epochs", 16).exit_code == 0
    unlabelled = [line | {"event": "其他", "entities": []} for line in passages(200, seed=2)]
    lines = write_lines(tmp_path / "more.jsonl", [*unlabelled, *passages(1)])
    options = "--teacher", tmp_path / "model", "--keep", 0.25, "--epochs", 4, "--rate", 0.005, "--swap", 0
    assert run("train", "events", lines, *options, "-o", tmp_path / "pupil").exit_code == 0
    text = "栖棠电子发布新款产品。云岚药业虚增利润被罚。"
    [theirs], [its] = (find_event_subjects(text, FRAUD, model=tmp_path / name) for name in ("model", "pupil"))
    assert (its.text, its.score) == ("云岚药业", pytest.approx(theirs.score, abs=0.1))


def test_a_teacher_that_reads_again_for_each_type_is_refused(trained, tmp_path):
    result = run("train", "events", trained.with_name("train.jsonl"), "--teacher", trained, "-o", tmp_path / "pupil")
    assert result.exit_code == 2
    assert "both need --question late" in " ".join(result.stderr.split())


def test_a_damaged_model_is_named(trained, tmp_path):
    (tmp_path / "events.json").write_bytes((trained / "events.json").read_bytes())
    (tmp_path / "reader.onnx").write_bytes(b"cut short")
    with pytest.raises(CrossfootError, match="is damaged"):
        find_event_subjects("云岚药业虚增利润被罚。", model=tmp_path)


def test_the_baseline_points_at_one_name(tmp_path):
    assert train_tiny(tmp_path, "--architecture", Design.QA, "--epochs", 12).exit_code == 0
    [found] = find_event_subjects("云岚药业虚增利润被罚。", FRAUD, model=tmp_path / "model")
    assert found.text.endswith("岚药业")  # with no pretraining and no LSTM, it cannot see where a name begins


def test_a_convolution_with_no_crf_learns_too(tmp_path):
    assert train_tiny(tmp_path, "--architecture", Design.CNN_ATTN_LINEAR, "--epochs", 12).exit_code == 0
    lines = write_lines(tmp_path / "held-out.jsonl", passages(30, seed=1))
    scores = run("evaluate", "events", lines, "--model", tmp_path / "model").stdout.splitlines()[1].split()
    assert float(scores[4]) > 0.8


def test_an_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_STORE_EVERY", 0)
    monkeypatch.setattr("crossfoot.training.events.job.export", lambda *_: None)
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    options = "--epochs", 4.5, "--keep", 0.5, "--question", "late"
    whole.mkdir()
    cut.mkdir()
    train_tiny(whole, *options)
    step = trainer.Trainer._step
    with monkeypatch.context() as patched:
        patched.setattr(
            trainer.Trainer, "_step", lambda self, batch, done: step(self, batch, done) * (1 / (done < 0.3))
        )
        assert train_tiny(cut, *options).exit_code == 2
    assert "already holds a model" in train_tiny(cut, *options).stderr
    assert "other passages or options" in train_tiny(cut, *options, "--resume", "--seed", 1).stderr
    assert train_tiny(cut, *options, "--resume").exit_code == 0
    first, second = (checkpoints.restore(folder / "model")[0].state_dict() for folder in (whole, cut))
    assert all(torch.equal(first[name], second[name]) for name in first)


def test_folds_score_every_passage_once(tmp_path):
    result = train_tiny(tmp_path, "--folds", 2, "--epochs", 0.1, "--layers", 1, "--architecture", Design.CNN_LINEAR)
    assert result.stdout.splitlines()[1].split()[:2] == ["all", "228"]
    again = run("evaluate", "events", tmp_path / "train.jsonl", "--folds", 2, "--model", tmp_path / "model")
    assert again.stdout == result.stdout


def test_one_text_is_in_one_fold_whatever_is_asked_of_it():
    assert {fold_of(Row(str(n), "云岚 科技亏损" + " " * n, str(n), ()), 3) for n in range(9)} in ({0}, {1}, {2})


def test_the_competitions_rows_are_merged_by_passage_and_event(tmp_path):
    rows = [
        '"1","云岚与松屿造假","财务造假","云岚"',
        '"2","云岚与松屿造假","财务造假","松屿"',
        '"3","大盘收涨","其他","NaN"',
    ]
    (tmp_path / "train.csv").write_text("\n".join(rows), encoding="utf-8")
    assert [row.names for row in merged(read_rows([tmp_path / "train.csv"]))] == [("云岚", "松屿"), ()]


def test_a_note_is_not_used_on_another_text_with_the_same_id():
    row, other = Row("1", "云岚造假", FRAUD, ("云岚",)), Row("1", "松屿造假", FRAUD, ("松屿",))
    found = passages_of([row, other], {row.key: [(0, 2, [FRAUD])]}, {})
    assert {passage.text: passage.companies for passage in found} == {"云岚造假": {"云岚": [FRAUD]}, "松屿造假": None}


def test_a_swapped_name_changes_in_the_text_and_the_answer_alike():
    given = [Passage(line["text"], {line["event"]: line["entities"]}) for line in passages(40) if line["entities"]]
    swapper, draw = Swapper(given), random.Random(0)
    swapped = [swapper.swapped(passage, draw) for passage in given]
    assert sum(new.text != old.text for new, old in zip(swapped, given, strict=True)) > len(given) / 2
    for new, old in zip(swapped, given, strict=True):
        [[was]], [[now]] = old.answers.values(), new.answers.values()
        assert new.text == old.text.replace(was, now)


def test_the_mean_of_a_model_and_itself_is_that_model(events_model, tmp_path):
    from crossfoot.training.events.average import average

    average(events_model, events_model, tmp_path / "mean")
    for name in ("events.json", "answerer.onnx"):
        assert (tmp_path / "mean" / name).read_bytes() == (events_model / name).read_bytes()


def test_a_mean_can_be_averaged_again_though_it_has_no_checkpoint(events_model, tmp_path):
    from crossfoot.training.events.average import average

    average(events_model, events_model, tmp_path / "mean")
    average(tmp_path / "mean", events_model, tmp_path / "again")
    found = find_event_subjects("云岚药业虚增利润被罚。", FRAUD, model=tmp_path / "again")
    assert [one.text for one in found] == ["云岚药业"]


def test_a_model_with_no_checkpoint_is_recovered_from_its_graphs(trained):
    from crossfoot.training.events.recovery import recovered

    exact, near = checkpoints.restore(trained)[0].state_dict(), recovered(trained).state_dict()
    allowed = checkpoints.restore(trained)[0].crf.transitions() > -1000
    assert torch.allclose(exact.pop("crf.learned")[allowed], near["crf.learned"][allowed])
    assert all(torch.allclose(weight, near[name], atol=0.04) for name, weight in exact.items() if weight.numel())


def test_training_on_news_adds_the_credit_events_and_keeps_the_old_types(trained, tmp_path):
    answers = [{"event": "破产清算", "company": "松澜科技"}]
    news = write_lines(
        tmp_path / "news.jsonl", [{"set": "ours", "id": "1", "text": "松澜科技破产。", "answers": answers}]
    )
    options = "--from", trained, "--news", news, "--epochs", 0.05, "--rate", 0
    assert run("train", "events", trained.with_name("train.jsonl"), *options, "-o", tmp_path / "m").exit_code == 0
    assert json.loads((tmp_path / "m/events.json").read_bytes())["events"][:3] == [SLUMP, FRAUD, "债务违约"]
    assert [one.text for one in find_event_subjects("云岚药业虚增利润被罚。", FRAUD, model=tmp_path / "m")] == [
        "云岚药业"
    ]


def test_a_set_shows_only_its_own_types_to_be_absent():
    from crossfoot.events.settings import Settings
    from crossfoot.training.events.examples import Examples
    from crossfoot.training.events.news_sets import Item, news_passages

    events, text = ["资金紧张", "破产", "资产冻结"], "云岚科技缺钱，已经破产。"
    [passage] = news_passages([Item("ccks2020-val", "1", text, [])], {}, events, {})
    [example] = Examples(["[UNK]", "[CLS]", "[SEP]"], events, Settings()).of(passage, random.Random(0))
    # The set looked for the first. It did not look for the second, and the text has no word of the third.
    assert example.absence == [1.0, 0.0, 0.6]


def test_a_note_on_credit_events_keeps_the_other_labels_of_its_set():
    from crossfoot.training.events.news_sets import Item, news_passages

    labels = [("经营亏损", "云岚科技"), ("债务违约", "松屿药业")]
    item = Item("ccks2023-test-silver", "1", "云岚科技亏损，欠松屿药业的货款逾期。", labels)
    [passage] = news_passages([item], {item.key: [(0, 4, ["债务违约"])]}, [SLUMP, "债务违约"], {})
    assert passage.answers == {SLUMP: ["云岚科技"], "债务违约": ["云岚科技"]}


def test_a_correction_takes_the_place_of_every_other_label():
    from crossfoot.training.events.news_sets import Item, news_passages

    item = Item("ccks2023-test-silver", "1", "云岚科技欠松屿药业的货款逾期。", [("经营亏损", "松屿药业")])
    notes, corrections = {item.key: [(5, 9, ["债务违约"])]}, {item.key: [(0, 4, ["债务违约"])]}
    [passage] = news_passages([item], notes, [SLUMP, "债务违约"], corrections)
    assert (passage.answers, passage.absent) == ({"债务违约": ["云岚科技"]}, {SLUMP})


def test_an_invented_report_gives_a_second_event_to_the_same_company():
    from crossfoot.training.events.invented_credit import credit_reports

    hosts = [Passage(f"{name}造假", {FRAUD: [name]}, {name: [FRAUD]}) for name in ("云岚科技", "松屿药业", "栖棠电子")]
    alone = [one for one in credit_reports(hosts, 300, random.Random(0)) if FRAUD not in one.answers]
    assert sum(len(one.answers) == 2 and len(one.companies) == 1 for one in alone) > 5


def test_an_invented_report_answers_with_every_member_of_a_list_and_with_no_bystander():
    from crossfoot.training.events.invented_credit import credit_reports

    names = [f"{first}{second}科技" for first in "云松栖霁澜" for second in "岚屿棠川汀"]
    hosts = [Passage(f"{name}造假", {FRAUD: [name]}, {name: [FRAUD]}) for name in names]
    reports = list(credit_reports(hosts, 2000, random.Random(0)))
    assert not any(re.search("[@&~{}|#]", one.text) for one in reports)
    assert all({name for name in names if name in one.text} == set(one.companies) for one in reports)
    listed = [(one, name) for one in reports for name in re.findall("(..科技)、", one.text)]
    assert listed and all(one.companies[name] for one, name in listed)
    owed = [
        (one, found)
        for one in reports
        if (found := re.fullmatch("(..科技)(?:拖欠|欠|逾期未还)..科技[^，；。]*。?", one.text))
    ]
    assert owed and all(one.answers == {"债务违约": [found[1]]} for one, found in owed)


def test_some_swapped_names_are_those_of_financing_vehicles():
    given = [Passage(f"{name}造假", {FRAUD: [name]}) for name in ("云岚科技", "松屿药业")]
    swapper, draw = Swapper(given), random.Random(0)
    assert "云屿城投造假" in {swapper.swapped(given[0], draw).text for _ in range(3000)}
