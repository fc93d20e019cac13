import json
import math
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from conftest import ROOT, random_dialogue

from spacy_ssa import Dialogue, Link, metrics
from spacy_ssa.analysis.bootstrap import paired_bootstrap
from spacy_ssa.analysis.calibrate import calibrate
from spacy_ssa.analysis.calibration import outcomes
from spacy_ssa.analysis.predictions import predict
from spacy_ssa.analysis.reproduce import Reproduction
from spacy_ssa.analysis.scores import all_scores
from spacy_ssa.json_shape import dialogue_from_json
from spacy_ssa.loading import load
from spacy_ssa.training.gold_files import read_gold


def dialogue(size, *arcs):
    return Dialogue("d", [{"speaker": "a", "text": "x"} for _ in range(size)], [Link(*arc) for arc in arcs])


def test_the_protocols_by_hand():
    gold = dialogue(5, (0, 1, "A"), (0, 1, "B"), (0, 2, "A"), (4, 2, "A"), (3, 4, "A"))
    scores = all_scores([gold], [dialogue(5, (0, 1, "B"), (0, 2, "B"), (2, 4, "A"))])
    assert scores["strict"] == {"link_f": 2 * 2 / 7, "rel_f": 2 * 1 / 7}
    assert scores["paper"] == {"link_f": 2 * 3 / 11, "rel_f": 2 * 2 / 11}
    assert scores["reply"] == {"link_f": 2 * 4 / 11, "rel_f": 2 * 3 / 11}
    assert scores["confusion"] == {"A": {"B": 1}, "B": {"B": 1}}
    assert scores["by_distance"]["1"] == {"gold": 2, "link": 0.5, "rel": 0.5}


def test_given_arcs_and_context_do_not_count():
    gold = dialogue(4, (0, 1, "A"), (1, 2, "A"), (2, 3, "A"))
    gold.messages[1]["annotated"] = False
    counts = metrics.count(gold, dialogue(4, (0, 1, "A"), (1, 2, "A", 1, 1, "given"), (1, 3, "A")))
    assert [counts["strict", "link", kind] for kind in ("right", "predicted", "gold")] == [0, 1, 1]


def test_thread_measures_by_hand():
    scores = all_scores([dialogue(6, (0, 1), (2, 3), (4, 5))], [dialogue(6, (0, 1), (2, 3), (3, 4), (4, 5))])
    expected = {"vi": 1 - 4 / 6 * math.log(2) / math.log(6), "one_to_one": 4 / 6, "exact_f": 2 / 5}
    assert scores["threads"] == pytest.approx(expected)
    assert scores["paper"]["rel_f"] is None


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("molweni/test.json", [67.56, 25.60, 63.59, 16.17]),
        ("stac/STAC.zip", [60.58, 17.86, 56.66, 9.49]),
        ("msdc/TEST_101_bert_reformat.json", [73.70, 7.69, 73.26, 5.99]),
    ],
)
def test_the_published_baseline(file, expected):
    if not (ROOT / "assets" / file).exists():
        pytest.skip("needs `spacy project assets`")
    gold = read_gold(ROOT / "assets" / file, "test").dialogues
    baseline = all_scores(gold, gold)["link_to_previous"]
    assert [round(100 * f, 2) for name in ("paper", "strict") for f in baseline[name].values()] == expected


def test_the_bootstrap_resamples_dialogues():
    gold, wrong = dialogue(30, *((i, i + 1, "A") for i in range(29))), dialogue(30)
    assert paired_bootstrap([gold] * 20, [gold] * 20, [wrong] * 20)["link"]["p"] < 0.001
    assert paired_bootstrap([gold] * 20, [gold] * 20, [gold] * 19 + [wrong])["link"]["p"] > 0.1


def test_calibration_lowers_the_error_and_keeps_the_arcs():
    nlp = load()
    gold = [dialogue_from_json(random_dialogue(seed, 12, ["QAP", "Comment"])) for seed in range(40)]
    before = predict(nlp, gold)
    calibrate(nlp, gold)
    after = predict(nlp, gold)
    assert [[arc[:3] for arc in d.arcs] for d in after] == [[arc[:3] for arc in d.arcs] for d in before]
    assert outcomes(gold, after)[0].calibration_error() < outcomes(gold, before)[0].calibration_error() / 2


def test_evaluate_with_predictions_plots_and_a_page(cli, tmp_path):
    gold = [random_dialogue(seed, 6, ["QAP", "$x$"]) for seed in range(4)]
    (tmp_path / "gold.json").write_text(json.dumps(gold))
    (tmp_path / "theirs.json").write_text(json.dumps(gold[::-1]).replace("QAP", "Question_answer_pair"))
    outputs = "-o", tmp_path / "s.json", "--html", tmp_path / "c.html", "--plots", tmp_path
    code, output, _ = cli(
        "evaluate", tmp_path / "gold.json", "--predictions", tmp_path / "theirs.json", "--against", "bundled", *outputs
    )
    scores = json.loads((tmp_path / "s.json").read_text())
    assert code == 0 and "100.00" in output and scores["paper"]["rel_f"] == 1
    assert scores["bootstrap"]["rel"]["difference"] > 0
    assert all(ElementTree.parse(tmp_path / f"{name}.svg") for name in ("turns", "distances", "confusion"))
    assert "5 right" in (tmp_path / "c.html").read_text(encoding="utf-8")


def test_convert_mends_reports_and_keeps_dev_out_of_train(cli, tmp_path):
    quirky, shared = random_dialogue(0, 3, ["Q_Elab"]), random_dialogue(1, 3)
    quirky["relations"] += [quirky["relations"][0], {"x": 1, "y": 1, "type": "A"}]
    quirky["edus"][0]["text"] = "two\nlines: here"
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as archive:
        for name, dialogues in {"train": [quirky, shared], "eval": [shared], "test": [random_dialogue(2, 2)]}.items():
            archive.writestr(f"split/{name}.json", "\n".join(map(json.dumps, dialogues)))
    code, _, report = cli("convert", tmp_path / "own.zip", tmp_path / "train.spacy", "--split", "train")
    assert code == 0 and len(report.splitlines()) == 5 and "1 dialogues left out" in report
    (converted,) = read_gold(tmp_path / "train.spacy").dialogues
    assert [arc.label for arc in converted.arcs] == ["Q_Elab", "Q_Elab"]


def test_irc_logs_keep_their_line_numbers(tmp_path):
    (tmp_path / "a.raw.txt").write_text("[12:59] <a> x\x1cy\n=== b has joined\n[01:00] <b> z\n")
    (tmp_path / "a.annotation.txt").write_text("1 1 -\n0 2 -\n")
    (log,) = read_gold(tmp_path).dialogues
    assert log.arcs == [Link(0, 2)] and log.messages[0]["annotated"] is False
    assert log.messages[2]["time"] - log.messages[0]["time"] == 60


def test_a_malformed_corpus_leaves_no_output(cli, tmp_path):
    broken = random_dialogue(7, 3)
    broken["relations"][1]["y"] = 9
    (tmp_path / "a.json").write_text(json.dumps([random_dialogue(0, 3), broken]))
    code, _, errors = cli("convert", tmp_path / "a.json", tmp_path / "a.spacy")
    cause = "dialogue 2 (id 'd7'): relation 2: 'y' is 9, which is not an index into the 3 'edus'"
    assert (code, errors) == (1, f"error: {tmp_path / 'a.json'}: {cause}\n")
    assert [file.name for file in tmp_path.iterdir()] == ["a.json"]


def test_a_wrong_checksum_is_refused(cli, tmp_path):
    (tmp_path / "molweni").mkdir()
    (tmp_path / "molweni" / "train.json").write_text(json.dumps([random_dialogue(0, 3)]))
    code, _, errors = cli("prepare", "molweni", "--assets", tmp_path, "--output", tmp_path)
    assert code == 1 and "wrong checksum" in errors


def test_the_paper_page_has_the_saved_scores_and_only_the_rest_is_trained(tmp_path):
    shutil.copytree(ROOT / "results", tmp_path / "results")
    page = shutil.copytree(ROOT / "docs", tmp_path / "docs") / "paper.md"
    reproduction = Reproduction(tmp_path)
    reproduction.write_report()
    assert page.read_bytes() == (ROOT / "docs" / "paper.md").read_bytes()
    before = set(reproduction.missing())
    (tmp_path / "results" / "molweni-ssa-default-0.json").unlink()
    assert [run.name for run in set(reproduction.missing()) - before] == ["molweni-ssa-default-0"]
