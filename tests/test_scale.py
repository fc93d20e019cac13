import json
import subprocess
import sys

import pyarrow
import pytest
from conftest import CHAT, arcs_of, random_dialogue
from spacy.tokens import DocBin

import spacy_ssa
from spacy_ssa.ray_data import ParseDialogues

START_METHODS = pytest.mark.parametrize("method", ["fork", "spawn"])
# The parent predicts first, on a text long enough to start torch's threads.
SCRIPT = """
import json, multiprocessing, sys
import spacy, spacy_ssa, spacy_ssa.cli
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.load({model!r}) if {method!r} == "fork" else spacy_ssa.load()
    long = "\\n".join([{chat!r}] * 100)
    nlp(long)
    {work}
"""


def run_after_predicting(nlp, folder, method, work, *arguments):
    nlp.to_disk(folder / "model")
    (folder / "main.py").write_text(SCRIPT.format(method=method, model=str(folder / "model"), chat=CHAT, work=work))
    command = [sys.executable, folder / "main.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=180, check=True).stdout


def links(dialogue):
    return [(arc["x"], arc["y"], arc["type"]) for arc in dialogue["relations"]]


@START_METHODS
def test_pipe_in_two_processes(method, nlp, tmp_path):
    work = f"print(json.dumps([spacy_ssa.to_json(d) for d in nlp.pipe([long, {CHAT!r}], n_process=2, batch_size=1)]))"
    parsed = json.loads(run_after_predicting(nlp, tmp_path, method, work))
    assert list(map(links, parsed)) == [arcs_of(nlp("\n".join([CHAT] * 100))), arcs_of(nlp(CHAT))]


@pytest.mark.parametrize("method, output", [("fork", "out.spacy"), ("spawn", "out.json")])
def test_the_command_in_two_processes(method, output, nlp, cli, tmp_path):
    """More batches than the pool holds at once."""
    source = tmp_path / "in.jsonl"
    source.write_text("\n".join(json.dumps(random_dialogue(seed, 20)) for seed in range(650)))
    arguments = "parse", source, "--min-score", "0.3", "-o"
    run_after_predicting(nlp, tmp_path, method, "spacy_ssa.cli.main()", *arguments, tmp_path / output, "--n-process=2")
    if output == "out.json":
        parsed = json.loads((tmp_path / output).read_bytes())
    else:
        parsed = list(map(spacy_ssa.to_json, DocBin().from_disk(tmp_path / output).get_docs(nlp.vocab)))
    assert cli(*arguments, tmp_path / "one.json")[0] == 0
    expected = json.loads((tmp_path / "one.json").read_bytes())
    assert len(parsed) == 650
    assert [(d["id"], links(d)) for d in parsed] == [(d["id"], links(d)) for d in expected]


def test_ray_parses_good_rows_and_reports_bad_ones(local_ray, nlp, tmp_path):
    good = [{"id": f"d{seed}", "edus": random_dialogue(seed, 1 + seed)["edus"]} for seed in range(6)]
    good[3]["edus"][0]["id"] = good[3]["edus"][2]["reply_to"] = "first"
    bad = [{"id": "e0", "edus": None}, {"id": "e1", "edus": [{"speaker": "ann", "text": "hi", "time": "soon"}]}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, [*bad, *good])))
    dataset = local_ray.data.read_json(str(tmp_path / "in.jsonl"))
    pool = local_ray.data.ActorPoolStrategy(size=1)
    parsed = dataset.map_batches(ParseDialogues, batch_size=2, batch_format="pyarrow", compute=pool)
    parsed.write_parquet(str(tmp_path / "out"))
    rows = sorted(local_ray.data.read_parquet(str(tmp_path / "out")).take_all(), key=lambda row: row["id"])
    expected = [arcs_of(nlp(spacy_ssa.make_doc(nlp, dialogue["edus"]))) for dialogue in good]
    assert [arcs_of(spacy_ssa.from_json(nlp, row)) for row in rows[:6]] == expected
    assert [row["ssa_error"] for row in rows[:7]] == [None] * 6 + [
        "expected a list of messages in 'edus', found nothing"
    ]
    assert "message 1: the time 'soon'" in rows[7]["ssa_error"] and rows[7]["relations"] is None


def test_a_batch_that_ray_cannot_use_is_refused():
    with pytest.raises(spacy_ssa.InputError, match="batch_format"):
        ParseDialogues()({"edus": []})
    with pytest.raises(spacy_ssa.InputError, match="no column 'edus', only \\['text'\\]"):
        ParseDialogues()(pyarrow.table({"text": ["hi"]}))
