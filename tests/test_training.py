import json
import pickle
import shutil
import subprocess
import sys

import numpy
import pytest
import spacy
import torch
from conftest import CHAT, ROOT, SMALL, arcs_of, random_dialogue
from spacy.cli.evaluate import evaluate as stock_evaluate
from spacy.cli.train import train as stock_train
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

import spacy_ssa
from spacy_ssa.graph.windows import NO_UNIT, make_windows
from spacy_ssa.json_shape import dialogue_from_json
from spacy_ssa.messages import is_annotated
from spacy_ssa.training.augment import create_augmenter
from spacy_ssa.training.batcher import create_batcher
from spacy_ssa.training.corpus import make_example
from spacy_ssa.training.optimizer import create_adamw
from spacy_ssa.training.reshape import excerpts

DATA = [random_dialogue(seed, size) for seed, size in enumerate([4, 6, 5])]
TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
    "pretrained_vectors": None,
}


def over_pieces(folder, **network):
    return {
        "@architectures": "spacy-ssa.PieceParser.v1",
        "table": folder,
        "table_width": 16,
        "network": SMALL | network,
    }


def over_tokens(tok2vec, **network):
    return {"@architectures": "spacy-ssa.Tok2VecParser.v1", "tok2vec": tok2vec, "network": SMALL | network}


def examples_for(nlp, data=DATA):
    return [make_example(spacy_ssa.from_json(nlp, dialogue)) for dialogue in data]


def check_overfits_and_reloads(nlp, folder, data=DATA):
    fix_random_seed(0)
    examples, optimizer = examples_for(nlp, data), Adam(0.01)
    nlp.initialize(lambda: examples)
    with pytest.raises(ValueError, match="no trained weights"):
        nlp(CHAT)
    for step in range(300):
        nlp.update(examples, sgd=optimizer)
        if step % 20 == 19 and nlp.evaluate(examples)["ssa_rel_f"] == 1:
            break
    nlp.to_disk(folder)
    loaded = spacy.load(folder)
    assert loaded.get_pipe("ssa_parser").labels == ("Answer", "Remark")
    assert [arcs_of(loaded(eg.reference.text)) for eg in examples] == [arcs_of(eg.reference) for eg in examples]
    return loaded


@pytest.mark.parametrize(
    "network",
    [
        {},
        {"word_encoder": "cnn", "features": ["order", "mentions", "times", "overlap"], "recognition_weight": 0.2},
        {"edge_states": "fixed"},
        {"edge_states": "shared"},
        {"heads_read": "nodes"},
        {"architecture": "hgru"},
        {"architecture": "deep_sequential"},
        {"architecture": "deep_sequential", "structured_vectors": False},
        {"architecture": "deep_sequential", "separate_encoders": False},
    ],
    ids=str,
)
def test_each_architecture_overfits_and_reloads(network, tiny_encoder, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("ssa_parser", config={"model": over_pieces(tiny_encoder, **network), "precision": "float32"})
    loaded = check_overfits_and_reloads(nlp, tmp_path)
    assert len(loaded("a: hi\n" * 200)._.edus) == 200
    with pytest.raises(ValueError, match="no answer label"):
        _ = loaded(CHAT)._.qa_pairs


def test_an_embedded_tok2vec(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("ssa_parser", config={"model": over_tokens(TOK2VEC)})
    assert check_overfits_and_reloads(nlp, tmp_path)("")._.edus == []


def test_static_vectors(tmp_path):
    nlp = spacy.blank("en")
    for word in {word for dialogue in DATA for edu in dialogue["edus"] for word in edu["text"].split()}:
        nlp.vocab.set_vector(word, torch.randn(12).numpy())
    vectors = {"@architectures": "spacy-ssa.StaticVectors.v1", "width": 16}
    nlp.add_pipe("ssa_parser", config={"model": over_tokens(vectors)})
    check_overfits_and_reloads(nlp, tmp_path)


@pytest.mark.parametrize("upstream", ["tok2vec", "transformer"])
def test_a_listener_needs_its_upstream(upstream, tiny_encoder, tmp_path):
    nlp = spacy.blank("en")
    if upstream == "tok2vec":
        nlp.add_pipe("tok2vec", config={"model": TOK2VEC})
        listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32}
    else:
        spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 32, "stride": 24}
        nlp.add_pipe("transformer", config={"model": {"name": tiny_encoder, "get_spans": spans}})
        listener = {
            "@architectures": "spacy-transformers.TransformerListener.v1",
            "pooling": {"@layers": "reduce_mean.v1"},
        }
    nlp.add_pipe("ssa_parser", config={"model": over_tokens(listener)})
    loaded = check_overfits_and_reloads(nlp, tmp_path)
    with pytest.raises(ValueError, match="has not run"):
        loaded(CHAT, disable=[upstream])
    if upstream == "transformer":
        with pytest.raises(ValueError, match="cut off the text at token"):
            loaded(f"ann: {'a%' * 80} why not")


@pytest.mark.parametrize("whole_dialogue", [True, False])
def test_an_embedded_transformer_loads_without_its_source(whole_dialogue, tiny_encoder, tmp_path):
    source = shutil.copytree(tiny_encoder, tmp_path / "source")
    encoder = {"@architectures": "spacy-ssa.Transformer.v1", "name": str(source), "whole_dialogue": whole_dialogue}
    nlp = spacy.blank("en")
    nlp.add_pipe("ssa_parser", config={"model": over_tokens(encoder | {"overlap": 16}, word_encoder="mean")})
    check_overfits_and_reloads(nlp, tmp_path / "saved")
    shutil.rmtree(source)
    loaded = spacy.load(tmp_path / "saved")
    assert [len(doc._.edus) for doc in loaded.pipe(["", f"a: {'why ' * 500}\nb:\n" + "c: ok\n" * 50])] == [0, 52]
    assert arcs_of(pickle.loads(pickle.dumps(loaded))(CHAT)) == arcs_of(loaded(CHAT))


def test_a_transformer_goes_on_from_another_with_its_own_settings(tiny_encoder, tmp_path):
    def pipeline(frozen_layers=0, **network):
        encoder = {"@architectures": "spacy-ssa.Transformer.v1", "name": tiny_encoder, "frozen_layers": frozen_layers}
        nlp = spacy.blank("en")
        nlp.add_pipe("ssa_parser", config={"model": over_tokens(encoder, word_encoder="mean", **network)})
        return nlp

    def start(nlp):
        nlp.get_pipe("ssa_parser").initialize(lambda: examples_for(nlp), init_from=str(tmp_path))
        return nlp

    def encoder_weights(nlp):
        encoder = nlp.get_pipe("ssa_parser").model.get_ref("tok2vec").layers[0].transformer
        return torch.cat([weights.detach().flatten() for weights in encoder.parameters()])

    donor = check_overfits_and_reloads(pipeline(), tmp_path)
    for frozen_layers in (0, 1):
        nlp = start(pipeline(frozen_layers, one_thread=True))
        assert nlp.get_pipe("ssa_parser").network.settings.one_thread
        assert nlp.evaluate(examples_for(nlp))["ssa_rel_f"] == 1
        nlp.update(examples_for(nlp), sgd=Adam(0.01))
        assert torch.equal(encoder_weights(nlp), encoder_weights(donor)) == bool(frozen_layers)
    with pytest.raises(spacy_ssa.InputError, match="use its `network` settings"):
        start(pipeline(edge_width=8))


def test_backward_links_are_learnt_and_yield_to_known_replies(tiny_encoder, tmp_path):
    edus = [{"speaker": s, "text": t} for s, t in [("ann", "how"), ("bob", "ok"), ("bob", "try sudo"), ("ann", "no")]]
    arcs = [{"x": x, "y": y, "type": label} for x, y, label in [(2, 1, "Remark"), (0, 2, "Answer"), (2, 3, "Remark")]]
    nlp = spacy.blank("en")
    settings = {"backward_links": True, "joint_softmax": True, "one_thread": True}
    nlp.add_pipe("ssa_parser", config={"model": over_pieces(tiny_encoder, **settings)})
    loaded = check_overfits_and_reloads(nlp, tmp_path, [*DATA, {"edus": edus, "relations": arcs}])
    edus[1]["id"] = edus[2]["reply_to"] = "ok"
    doc = loaded(spacy_ssa.make_doc(loaded, edus))
    assert [head for head, dep, _ in arcs_of(doc) if dep in (1, 2)] == [0, 1]
    assert arcs_of(loaded("ann: hi")) == []


def test_the_fused_optimizer_follows_thincs_adam():
    rng = numpy.random.default_rng(0)
    ours, theirs = create_adamw(0.01), Adam(0.01, L2=0.01, grad_clip=1.0, use_averages=False)
    first = rng.normal(size=(4, 5)).astype("f")
    fused, plain = first.copy(), first.copy()
    for size in (0.01, 5, 0.1, 1):
        gradient = size * rng.normal(size=first.shape).astype("f")
        fused, _ = ours((0, "W"), fused, gradient.copy(), lr_scale=0.5)
        plain, _ = theirs((0, "W"), plain, gradient.copy(), lr_scale=0.5)
    assert fused - first == pytest.approx(plain - first, abs=2e-5)


def test_sorted_batches_hold_each_example_once_and_pad_less(nlp):
    examples = examples_for(nlp, [random_dialogue(seed, 2 + 5 * seed % 13) for seed in range(80)])
    plain, by_length = (list(create_batcher(30, sort_within)(examples)) for sort_within in (1, 6))
    assert sorted(id(example) for batch in by_length for example in batch) == sorted(map(id, examples))
    padded = [sum(len(batch) * max(map(len, batch)) for batch in batches) for batches in (by_length, plain)]
    assert padded[0] < 0.9 * padded[1]


@pytest.mark.parametrize("marks", [None, [[-1], [-2], [-3]]])
def test_windows_hold_each_piece_once(marks):
    pieces = [list(range(100 * i, 100 * i + size)) for i, size in enumerate([3, 0, 50, 7, 15, 1, 9])]
    windows = list(make_windows(pieces, ["a", "b", None, "c"] * 2, 0, size=16, overlap=8, marks=marks))
    assert all(len(window.pieces) <= 16 for window in windows)
    counted = [(u, p) for window in windows for p, u in zip(*window) if u != NO_UNIT and p >= 0]
    assert counted == [(i, piece) for i, own in enumerate(pieces) for piece in own]


def test_initialize_keeps_the_bundled_weights_only_without_gold():
    nlp = spacy.blank("en")
    parser = nlp.add_pipe("ssa_parser")
    expected, bundled = arcs_of(nlp(CHAT)), parser.network.link_head.output.weight.clone()
    nlp.initialize()
    assert arcs_of(nlp(CHAT)) == expected
    nlp.initialize(lambda: examples_for(nlp))
    assert not torch.allclose(parser.network.link_head.output.weight, bundled)
    parser.initialize(lambda: examples_for(nlp), init_from="bundled")
    assert torch.equal(parser.network.link_head.output.weight, bundled)
    assert parser.labels == ("Answer", "Remark")


def test_links_without_labels_are_learnt(tiny_encoder):
    nlp = spacy.blank("en")
    nlp.add_pipe("ssa_parser", config={"model": over_pieces(tiny_encoder)})
    examples, optimizer = examples_for(nlp, [random_dialogue(0, 6, labels=[None])]), Adam(0.01)
    nlp.initialize(lambda: examples)
    for _ in range(60):
        nlp.update([*examples, Example.from_dict(nlp.make_doc("no units"), {})], sgd=optimizer)
    assert arcs_of(nlp(examples[0].predicted)) == arcs_of(examples[0].reference)


def test_augmentation_keeps_arcs_sound():
    fix_random_seed(0)
    dialogue = dialogue_from_json(random_dialogue(0, 300, labels=[None]))
    assert sum(is_annotated(m) for excerpt in excerpts(dialogue, 64) for m in excerpt.messages) == 300
    for new in create_augmenter(threads=1, more_answers=1, cue_labels=True)(dialogue):
        assert all(0 <= arc.head < arc.dep < len(new.messages) for arc in new.arcs)


@pytest.fixture
def corpus(tmp_path, cli):
    data = [{**d, "edus": [{**edu, "speaker": f"secret{edu['speaker']}"} for edu in d["edus"]]} for d in DATA]
    (tmp_path / "gold.json").write_text(json.dumps(data))
    assert cli("convert", tmp_path / "gold.json", tmp_path / "gold.spacy")[0] == 0
    return tmp_path / "gold.spacy"


def test_init_config_and_the_stock_commands(corpus, cli, tmp_path):
    assert cli("init-config", tmp_path / "own.cfg", "--init-from", "bundled")[0] == 0
    assert cli("init-config", tmp_path / "own.cfg")[0] == 1
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "training.max_steps": 60}
    stock_train(tmp_path / "own.cfg", tmp_path, overrides=overrides)
    model = tmp_path / "model-last"
    assert stock_evaluate(str(model), corpus)["ssa_rel_f"] > 0.8
    assert not any(b"secret" in file.read_bytes() for file in (model / "vocab").iterdir())
    trained, other = spacy.load(model), spacy.blank("en")
    trained.resume_training()
    other.add_pipe("ssa_parser", source=trained)
    assert arcs_of(other(CHAT)) == arcs_of(trained(CHAT))


def test_the_project_trains_a_teacher_and_its_student(tiny_encoder, tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    small = {f"network.{key}": value for key, value in SMALL.items()}
    own = {**small, "components.ssa_parser.model.table": tiny_encoder, "training.max_steps": 2}
    variants = tmp_path / "configs" / "variants.yml"
    variants.write_text(variants.read_text().replace("    molweni:", f"    own: {json.dumps(own)}\n    molweni:", 1))
    (tmp_path / "assets" / "own").mkdir(parents=True)
    for seed, split in enumerate(["train", "dev", "test"]):
        (tmp_path / "assets" / "own" / f"{split}.jsonl").write_text(json.dumps(random_dialogue(seed, 8)))
    options = "--vars.corpus", "own", "--vars.variant", "full"
    subprocess.run([sys.executable, "-m", "spacy", "project", "run", "all", tmp_path, *options], check=True)
    assert json.loads((tmp_path / "training/own-ssa-full-0/scores.json").read_text())["dialogues"] == 1
    shutil.rmtree(tmp_path / "training/own-ssa-teacher-0")
    assert len(spacy.load(tmp_path / "training/own-ssa-full-0/model-best")(CHAT)._.edus) == 3


def test_a_missing_gpu_is_named(cli, tmp_path):
    code, _, errors = cli("train", ROOT / "configs/ssa.cfg", tmp_path, "--gpu", 99)
    assert code == 1 and errors.startswith("error: there is no GPU 99")


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("config", ["ssa", "transformer"])
def test_a_model_trained_on_a_gpu_predicts_on_a_cpu(config, corpus, tiny_encoder, tmp_path):
    source = "--paths.encoder" if config == "transformer" else "--components.ssa_parser.model.table"
    options = "--paths.train", corpus, "--paths.dev", corpus, "--training.max_steps", "3", source, tiny_encoder
    command = sys.executable, "-m", "spacy", "train", ROOT / f"configs/{config}.cfg", "--gpu-id", "0"
    subprocess.run([*command, "--output", tmp_path, *options], check=True)
    assert len(spacy.load(tmp_path / "model-last")(CHAT)._.edus) == 3
