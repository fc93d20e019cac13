import csv
import io
import json
import subprocess
import sys

import pytest
from conftest import CHAT, CHATS, ROOT
from spacy.tokens import DocBin

import spacy_ssa

EXAMPLE = ROOT / "examples" / "support.txt"


def test_standard_input():
    command = [sys.executable, "-m", "spacy_ssa", "parse", "--to", "jsonl"]
    result = subprocess.run(command, input=CHAT.encode(), capture_output=True, check=True)
    assert len(json.loads(result.stdout)["relations"]) == 2
    assert result.stderr == b""


def test_json_output_reads_back_whole_and_trains(cli, nlp, tmp_path):
    for name in ("out.json", "out.spacy"):
        assert cli("parse", CHATS / "discord.json", "-o", tmp_path / name)[0] == 0
    (written,) = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    (doc,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(nlp.vocab)
    assert spacy_ssa.to_json(doc) == written
    assert spacy_ssa.to_json(spacy_ssa.make_doc(nlp, next(spacy_ssa.read(tmp_path / "out.json")))) == written
    assert cli("convert", tmp_path / "out.json", tmp_path / "train.spacy")[0] == 0


@pytest.mark.parametrize("to", ["text", "json", "csv"])
def test_min_score_changes_answers_questions_and_threads_together(cli, to):
    def lines(select, *options):
        return cli("parse", EXAMPLE, "--select", select, "--to", to, *options)[1].count("\n")

    assert lines("qa", "--min-score", 1) < lines("qa")
    assert lines("open", "--min-score", 1) > lines("open")
    assert to == "csv" or lines("threads", "--min-score", 1) > lines("threads")


def test_answers_on_the_doc(nlp):
    doc = nlp(EXAMPLE.read_text())
    assert (doc._.edus[2], doc._.edus[4]) in [(arc.head, arc.dep) for arc in doc._.qa_pairs]
    assert [[edu._.speaker for edu in thread] for thread in doc._.threads][1:] == [["cho", "dev", "cho"], ["eli"]]
    assert doc._.open_questions[-1]._.speaker == "eli"
    assert [span.text for span in nlp("ann: how do I reset my password")._.open_questions] == [
        "how do I reset my password"
    ]


def test_graph_conversions(nlp):
    doc = nlp(CHAT)
    graph, arrays = spacy_ssa.to_networkx(doc), spacy_ssa.to_arrays(doc)
    assert graph.nodes[2] == {"speaker": "ann", "text": "ntfs"} and graph.edges[1, 2]["label"] == "QAP"
    assert arrays.edge_index.tolist() == [[0, 1], [1, 2]]
    assert arrays.labels == nlp.get_pipe("ssa_parser").labels and arrays.labels[arrays.edge_type[1]] == "QAP"
    assert spacy_ssa.to_arrays(nlp("")).edge_index.shape == (2, 0)


@pytest.mark.parametrize("to", ["text", "json", "jsonl", "csv", "html", "svg"])
def test_text_stays_text(cli, tmp_path, to):
    edus = [{"speaker": "@\x1b[2J", "text": "=cmd()"}, {"speaker": "b", "text": " +1\x1b]0;x\x07\x9b\u202e\ud800"}]
    (tmp_path / "a.json").write_text(json.dumps({"id": "-\x1b", "edus": edus}))
    code, output, _ = cli("parse", tmp_path / "a.json", "--to", to)
    assert code == 0 and "=cmd()" in output and not set(output) & set("\x1b\x07\x9b\u202e")
    if to == "csv":
        assert not any(
            cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(output)) for cell in row
        )


def test_a_bad_file_among_many(cli, tmp_path):
    folder, output = tmp_path / "in", tmp_path / "out.jsonl"
    folder.mkdir()
    (folder / "a.json").write_text('[{"edus": [')
    (folder / "b.txt").write_text(CHAT)
    code, _, errors = cli("parse", folder, tmp_path / "absent", "-o", output)
    assert code == 1 and [line.split(": ")[1] for line in errors.splitlines()] == [
        f"{tmp_path}/absent",
        f"{folder}/a.json",
    ]
    assert json.loads(output.read_text())["id"] == "b"

    output.write_text("complete")
    assert cli("parse", folder, "-o", output)[0] == 1
    assert output.read_text() == "complete"
    assert json.loads((tmp_path / "out.partial.jsonl").read_text())["id"] == "b"
    assert cli("parse", folder / "b.txt", "-o", folder / "b.txt")[0] == 1
    assert (folder / "b.txt").read_text() == CHAT


def test_a_reply_to_an_absent_message_is_noted(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,speaker,text,reply_to\n1,a,hi,\n2,b,yes,77")
    code, output, errors = cli("parse", tmp_path / "a.csv", "--to", "jsonl")
    assert (code, json.loads(output)["relations"]) == (0, [])
    assert errors.startswith("note: 1 reply is to a deleted or absent message")
