"""Runs the docs' examples: each `python` block, and each `console` block's commands.

A `text` block straight after a `python` block is its output. Scores may differ by rounding.
"""

import json
import re
import shlex
import shutil
import statistics

import pytest
from conftest import ROOT

BLOCK = re.compile(r"^```(python|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
NUMBER = re.compile(r"\d\.\d+")
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if BLOCK.search(page.read_text("utf-8"))
]


def check(output, expected):
    assert NUMBER.sub("#", output).split() == NUMBER.sub("#", expected).split()
    numbers = [list(map(float, NUMBER.findall(text))) for text in (output, expected)]
    assert numbers[0] == pytest.approx(numbers[1], abs=0.011)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, cli, capfd, tmp_path, monkeypatch, request):
    if "import ray" in page.read_text("utf-8"):
        request.getfixturevalue("local_ray")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code, expected in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            capfd.readouterr()
            exec(code, names)
            if expected:
                check(capfd.readouterr().out, expected)
            continue
        for command, shown in re.findall(r"^\$ spacy-ssa (.*)\n((?:[^$\n].*\n|\n)*)", code, re.MULTILINE):
            status, output, errors = cli(*shlex.split(command))
            assert status == 0
            check(output + errors, shown)


def test_ci_runs_the_readme_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize(
    "runs", ["stac-transformer-default", "molweni-transformer-pretrained", "msdc-transformer-pretrained"]
)
def test_the_transformers_figures_are_the_saved_scores(runs):
    seeds = [json.loads(file.read_bytes()) for file in ROOT.glob(f"results/{runs}-?.json")]
    paper, strict = (
        " / ".join(f"{100 * statistics.mean(s[protocol][f] for s in seeds):.1f}" for f in ("link_f", "rel_f"))
        for protocol in ("paper", "strict")
    )
    assert f"| {paper} | {strict} |" in (ROOT / "docs" / "training.md").read_text("utf-8")
    assert paper in (ROOT / "README.md").read_text("utf-8")
