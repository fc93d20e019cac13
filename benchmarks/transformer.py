"""Our encoder against stock spacy-transformers with one span per utterance in fp32, on the same weights.

Usage: python benchmarks/transformer.py MODEL GOLD.spacy, for a model of transformer.cfg that encodes each unit alone.
"""

import sys
import time
from pathlib import Path

import numpy

import spacy_ssa
from spacy_ssa.analysis.predictions import predict
from spacy_ssa.analysis.scores import all_scores
from spacy_ssa.training.gold_files import read_gold


def stock_forward(model, docs, is_train):
    """Each unit's mean over its own pieces, from one pass of spacy-transformers' model."""
    stock = model.layers[0]
    stock.attrs["get_spans"] = lambda docs: [doc._.edus for doc in docs]
    output = stock.predict(docs)
    hidden = output.tensors[0].numpy()
    mask = ~numpy.isin(output.wordpieces.input_ids, stock.tokenizer.all_special_ids)
    vectors = (hidden * mask[..., None]).sum(1) / mask.sum(1, keepdims=True).clip(min=1)
    return numpy.split(vectors.astype("float32"), numpy.cumsum([len(doc._.edus) for doc in docs])[:-1]), None


def main(model, gold_file):
    nlp, gold = spacy_ssa.load(model), read_gold(Path(gold_file)).dialogues
    encoder = nlp.get_pipe("ssa_parser").model.get_ref("tok2vec")
    nlp.batch_size = 32
    for name in ("ours", "ours in fp32", "stock"):
        encoder.attrs["bfloat16"] = name == "ours"
        if name == "stock":
            encoder._func = stock_forward
        predict(nlp, gold[:2])
        started = time.perf_counter()
        predicted = predict(nlp, gold)
        rate = sum(len(dialogue.messages) for dialogue in gold) / (time.perf_counter() - started)
        scores = all_scores(gold, predicted)["paper"]
        print(f"{name}: {rate:,.0f} units/s, {100 * scores['link_f']:.2f} / {100 * scores['rel_f']:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
