import os
import random
from pathlib import Path

import pytest
from hypothesis import settings

import spacy_ssa

os.environ["HF_HUB_OFFLINE"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
CHATS = ROOT / "tests" / "chats"
CHAT = "ann: how do I mount a usb drive?\nbob: which filesystem?\nann: ntfs"
WORDS = ["how", "do", "i", "mount", "drive", "thanks", "try", "sudo", "ok", "why", "?", "no", "it", "works", "blue"]
SMALL = {"word_width": 16, "node_width": 32, "edge_width": 16, "head_width": 48, "teacher_width": 16}


@pytest.fixture(scope="session")
def nlp():
    return spacy_ssa.load()


@pytest.fixture
def cli(monkeypatch, capfd):
    """Runs `spacy-ssa` in this process, and gives its exit code, output and errors."""
    from spacy_ssa.cli import main

    def run(*arguments):
        capfd.readouterr()
        monkeypatch.setattr("sys.argv", ["spacy-ssa", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capfd.readouterr()

    return run


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder laid out like a Hugging Face model, with random weights."""
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("encoder")
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ":", *"abcdefgh", *WORDS])
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast.from_pretrained(folder, model_max_length=64).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=64, **sizes)).save_pretrained(folder)
    return str(folder)


def random_dialogue(seed, size, labels=("Answer", "Remark")):
    """In the JSON shape, with one parent for each unit but the first."""
    rng = random.Random(seed)
    return {
        "id": f"d{seed}",
        "edus": [
            {"speaker": rng.choice(["ann", "bob", "cho"]), "text": " ".join(rng.choices(WORDS, k=rng.randint(1, 7)))}
            for _ in range(size)
        ],
        "relations": [
            {"x": rng.randrange(max(0, y - 4), y), "y": y, "type": rng.choice(labels)} for y in range(1, size)
        ],
    }


def arcs_of(doc):
    return [(arc["x"], arc["y"], arc["type"]) for arc in spacy_ssa.to_json(doc)["relations"]]


@pytest.fixture(scope="session")
def local_ray():
    """A real Ray instance that keeps to loopback."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system: bind to loopback
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        import ray.data

        # Even with the dashboard and usage statistics off, this server asks cloud metadata hosts where it runs.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init("local", num_cpus=3, include_dashboard=False, log_to_driver=False, object_store_memory=200 * 2**20)
        yield ray
        ray.shutdown()
