"""Every figure of the model card. Usage: python benchmarks/accuracy.py dev|test [MODEL]

Needs the converted molweni, irc and stac corpora in corpus/, and nltk.
"""

import json
import random
import re
import string
import sys
from dataclasses import replace
from pathlib import Path

from nltk.tokenize.treebank import TreebankWordDetokenizer

import spacy_ssa
from spacy_ssa import metrics, structure
from spacy_ssa.analysis.predictions import predict
from spacy_ssa.analysis.scores import all_scores
from spacy_ssa.training.augment import without_times
from spacy_ssa.training.gold_files import read_gold


def rewritten(dialogue, rewrite):
    return replace(dialogue, messages=[{**m, "text": rewrite(m["text"])} for m in dialogue.messages])


def detokenised(text):
    text = TreebankWordDetokenizer().detokenize(text.split())
    return re.sub(r"(?:^|[.?!] )\w|\bi\b", lambda match: match[0].upper(), text)


def renamed(dialogue, rng):
    """Each speaker gets a random name, which also replaces every whole word that is their old one."""
    names = sorted({m["speaker"].lower() for m in dialogue.messages if m["speaker"]})
    new = {name: "".join(rng.choices(string.ascii_lowercase, k=8)) for name in names}
    word = re.compile(r"[\w\[\]\\`^{}|-]+")
    dialogue = rewritten(dialogue, lambda text: word.sub(lambda m: new.get(m[0].lower(), m[0]), text))
    messages = [{**m, "speaker": m["speaker"] and new[m["speaker"].lower()]} for m in dialogue.messages]
    return replace(dialogue, messages=messages)


def arcs_of(dialogues, select=lambda dialogue: dialogue.arcs):
    return {(n, *arc[:3]) for n, dialogue in enumerate(dialogues) for arc in select(dialogue)}


def unchanged(before, after):
    return len(arcs_of(before) & arcs_of(after)) / len(arcs_of(before))


def prf(gold, found):
    return metrics.score_of(len(gold & found), len(found), len(gold))._asdict()


def question_scores(nlp, gold):
    """With every "?" removed. Precision counts as right the units that gold arcs mark, or that had a "?"."""
    found = predict(nlp, [rewritten(d, lambda text: text.replace("?", "")) for d in gold])
    asked = {(n, i) for n, dialogue in enumerate(found) for i in dialogue.questions}
    marked = {(n, i) for n, d in enumerate(gold) for i in structure.marked_questions(d.arcs)}
    likely = {(n, i) for n, d in enumerate(gold) for i in structure.questions(d)}
    return {"recall": len(asked & marked) / len(marked), "precision": len(asked & likely) / len(asked)}


def main(split, model=None):
    nlp = spacy_ssa.load(model)
    gold = {c: read_gold(Path(f"corpus/{c}/{split}.spacy")).dialogues for c in ("molweni", "irc", "stac")}
    gold["irc_without_times"] = [without_times(dialogue) for dialogue in gold["irc"]]
    found = {name: predict(nlp, dialogues) for name, dialogues in gold.items()}
    results = {}
    for name in gold:
        scores = all_scores(gold[name], found[name])
        keys = ("reply", "threads") if "irc" in name else ("paper", "strict")
        results[name] = {key: scores[key] for key in (*keys, "calibration_error")}
    rng = random.Random(0)
    results["unchanged"] = {
        "detokenised": unchanged(found["molweni"], predict(nlp, [rewritten(d, detokenised) for d in gold["molweni"]])),
        "renamed": unchanged(found["irc"], predict(nlp, [renamed(d, rng) for d in gold["irc"]])),
    }
    answers = arcs_of(gold["molweni"], structure.qa_pairs)
    results["qa_pairs"] = {
        least: prf(
            answers,
            arcs_of(found["molweni"], lambda d, p=least: [a for a in structure.qa_pairs(d) if a.score >= p]),
        )
        for least in (0, 0.8, 0.9)
    }
    results["questions"] = {name: question_scores(nlp, gold[name]) for name in ("molweni", "stac")}
    rounded = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 4))
    print(json.dumps(rounded, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
