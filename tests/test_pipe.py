import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from conftest import CHAT, ROOT, arcs_of, random_dialogue
from spacy.tokens import DocBin

import spacy_ssa
from spacy_ssa import InputError, make_doc


def parse(nlp, messages):
    return nlp(make_doc(nlp, messages))


def test_add_pipe_parses_a_chat():
    nlp = spacy.blank("en")
    nlp.add_pipe("ssa_parser")
    arcs = nlp(CHAT)._.discourse_arcs
    assert [(a.head._.speaker, a.label, a.dep.text, a.source) for a in arcs] == [
        ("ann", "Clarification_question", "which filesystem?", "predicted"),
        ("bob", "QAP", "ntfs", "predicted"),
    ]
    assert all(0.5 < arc.score <= 1 and 0 < arc.label_score <= 1 for arc in arcs)


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("", []),
        (" \n ", []),
        ("ann: hi", [("ann", "hi")]),
        ("ann: hi\nbob:\nann: hello?", [("ann", "hi"), ("bob", ""), ("ann", "hello?")]),
        ("ann: see: http://x.org at 10:30\r\nbob: ok", [("ann", "see: http://x.org at 10:30"), ("bob", "ok")]),
        ("ann: one\nthe error is: x\n  note: y\nbob: ok", [("ann", "one\nthe error is: x\n  note: y"), ("bob", "ok")]),
        ("It rained.\n\nWe stayed in.", [(None, "It rained."), (None, "We stayed in.")]),
        ("  Dr. Ann Lee: hi\n  bob: hey", [("Dr. Ann Lee", "hi"), ("bob", "hey")]),
    ],
)
def test_units_of_a_text(nlp, text, units):
    assert [(edu._.speaker, edu.text) for edu in nlp(text)._.edus] == units


def test_a_huge_message_is_read_to_its_end(nlp):
    def scores(ending):
        doc = parse(nlp, [{"speaker": "ann", "text": "word " * 220_000 + ending}, {"speaker": "bob", "text": "ok"}])
        return len(doc._.edus[0].text), len(doc._.edus)

    assert scores("why?") == (1_100_004, 2)
    first, second = (
        parse(nlp, [{"speaker": "a", "text": "disk " * 130 + end}, {"speaker": "b", "text": "yes"}])._.discourse_arcs
        for end in ("is it full", "thanks all")
    )
    assert [arc.label_score for arc in first] != [arc.label_score for arc in second]


def test_annotations_survive_storage_and_retokenising(nlp):
    messages = [
        {"speaker": "ann", "text": "any help\nwith this?", "id": 1, "mood": {"a": [1]}},
        {"speaker": None, "text": ""},
        {"speaker": "bob", "text": "yes: try again", "reply_to": 1.0},
    ]
    doc = parse(nlp, messages)
    expected = spacy_ssa.to_json(doc)
    copies = [
        doc.copy(),
        pickle.loads(pickle.dumps(doc)),
        type(doc)(nlp.vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab),
        spacy_ssa.from_json(nlp, expected),
    ]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    for other in [doc, *copies]:
        assert spacy_ssa.to_json(other) == expected
        assert [edu.text for edu in other._.edus] == [message["text"] for message in messages]
        assert [edu._.speaker for edu in other._.edus] == ["ann", None, "bob"]


def test_what_format_version_1_stored_still_opens(nlp):
    (doc,) = DocBin().from_disk(ROOT / "tests/stored/version-1.spacy").get_docs(nlp.vocab)
    (data,) = json.loads((ROOT / "tests/stored/version-1.json").read_bytes())
    assert spacy_ssa.to_json(doc) == spacy_ssa.to_json(spacy_ssa.from_json(nlp, data)) == data
    assert [span._.message["id"] for span in doc._.open_questions] == ["106"]


def test_a_later_format_is_refused(nlp):
    doc = nlp(CHAT)
    doc.spans["ssa"].attrs["version"] = 99
    with pytest.raises(InputError, match="format version 99"):
        _ = doc._.discourse_arcs


def test_a_parse_does_not_depend_on_its_batch(nlp):
    dialogues = [random_dialogue(seed, size)["edus"] for seed, size in enumerate([1, 5, 17, 0, 300, 9])]
    for together, messages in zip(nlp.pipe(make_doc(nlp, d) for d in dialogues), dialogues):
        alone = parse(nlp, messages)
        assert arcs_of(together) == arcs_of(alone)
        scores = [[arc.score for arc in doc._.discourse_arcs] for doc in (together, alone)]
        assert scores[0] == pytest.approx(scores[1], abs=2e-4)


def test_known_replies_are_kept_however_far_and_labelled(nlp):
    messages = [{**message, "id": i} for i, message in enumerate(random_dialogue(0, 700)["edus"])]
    messages[699]["reply_to"], messages[3]["reply_to"], messages[9]["reply_to"] = 0, 5, "deleted"
    arcs = spacy_ssa.to_json(parse(nlp, messages))["relations"]
    known = [arc for arc in arcs if arc["y"] in (3, 9, 699)]
    assert [(arc["x"], arc["y"], arc["source"], arc["score"]) for arc in known] == [
        (5, 3, "given", 1),
        (0, 699, "given", 1),
    ]
    assert all(arc["type"] for arc in known)


def test_a_known_thread_confines_and_joins_its_messages(nlp):
    messages = random_dialogue(1, 400)["edus"]
    messages[2] = {"speaker": "dev", "text": "how do I restart the printer?", "thread": "t"}
    messages[390] = {"speaker": "eli", "text": "hold the printer's power button", "thread": "t"}
    arcs = arcs_of(parse(nlp, messages))
    assert [arc for arc in arcs if {2, 390} & {arc[1]} or arc[0] == 390] == [(2, 390, "QAP")]


def test_context_only_units_get_no_arcs(nlp):
    messages = [{**message, "annotated": i >= 30} for i, message in enumerate(random_dialogue(2, 40)["edus"])]
    assert min(dep for _, dep, _ in arcs_of(parse(nlp, messages))) >= 30


def test_surface_form_and_names_do_not_matter(nlp):
    plain = "ann: i ca n't open FILEPATH , why ?\nbob: ann : do n't use `` sudo '' , see URL\nann: thanks bob EMOJI"
    typed = 'Zoë Li: I can’t open /etc, why?\nX_9: @Zoë Li Don\'t use "sudo", see www.a.org\nZoë Li: THANKS X_9 😀'
    assert spacy_ssa.to_json(nlp(plain))["relations"] == spacy_ssa.to_json(nlp(typed))["relations"]


def test_speaker_id_decides_identity(nlp):
    def relations(*speakers):
        texts = "is it down?", "yes", "ok"
        return spacy_ssa.to_json(parse(nlp, [{**s, "text": text} for s, text in zip(speakers, texts)]))["relations"]

    by_id = relations(*({"speaker": "sam", "speaker_id": number} for number in (1, 2, 1)))
    assert by_id == relations(*({"speaker": name} for name in ("ann", "bob", "ann")))
    assert by_id != relations(*[{"speaker": "sam"}] * 3)


def test_own_units_and_parsing_again(nlp):
    doc = nlp(CHAT)
    spacy_ssa.set_edus(doc, [doc[2:10], doc[13:16]], ["x", "y"])
    assert doc._.discourse_arcs == []
    assert [(arc.head._.speaker, arc.dep.text) for arc in nlp(nlp(doc))._.discourse_arcs] == [
        ("x", "which filesystem?")
    ]
    with pytest.raises(InputError, match="in order"):
        spacy_ssa.set_edus(doc, [doc[2:6], doc[4:8]])


def test_make_doc_marks_sentences_and_keeps_entities_off_prefixes():
    nlp = spacy.blank("en")
    nlp.max_length = 5
    nlp.add_pipe("ner").add_label("PERSON")
    doc = make_doc(nlp, [{"speaker": "Ann", "text": "hi Bob"}, {"speaker": "Bob", "text": "hi"}])
    assert [sentence.text.strip() for sentence in doc.sents] == ["Ann: hi Bob", "Bob: hi"]
    assert [token.text for token in doc if token.ent_iob == 3] == ["Ann", ":", "\n", "Bob", ":"]


def test_dataframe_records(nlp):
    import pandas

    frame = pandas.DataFrame({"speaker": ["ann", None], "text": ["hi", None], "id": [1, 2], "reply_to": [None, 1]})
    frame["time"] = pandas.to_datetime(["2024-01-02 10:00", None])
    assert [edu._.message for edu in make_doc(nlp, frame.to_dict("records"))._.edus] == [
        {"speaker": "ann", "text": "hi", "id": "1", "time": "2024-01-02T10:00:00"},
        {"speaker": None, "text": "", "id": "2", "reply_to": "1"},
    ]
    with pytest.raises(InputError, match="too large to be exact"):
        make_doc(nlp, [{"text": "hi", "id": 1.2e18}])


def test_beside_ner_and_merged_entities(tmp_path):
    nlp = pytest.importorskip("en_core_web_sm").load()
    nlp.add_pipe("merge_entities")
    nlp.add_pipe("ssa_parser")
    nlp.to_disk(tmp_path)
    messages = [{"speaker": "Ann Lee", "text": "Is New York far?"}, {"speaker": "Bob", "text": "Yes, very"}]
    for doc in (parse(nlp, messages), parse(spacy.load(tmp_path), messages)):
        assert [entity.text for entity in doc.ents] == ["New York"]
        assert [(arc.head.text, arc.dep.text) for arc in doc._.qa_pairs] == [("Is New York far?", "Yes, very")]


def test_other_languages_are_refused():
    nlp = spacy.blank("de")
    nlp.add_pipe("ssa_parser")
    with pytest.raises(ValueError, match="for English"):
        nlp(CHAT)


def test_threads_pickle_and_memory_zones(nlp):
    expected = arcs_of(nlp(CHAT))
    with ThreadPoolExecutor(4) as pool:
        assert all(arcs_of(doc) == expected for doc in pool.map(nlp, [CHAT] * 40))
    assert arcs_of(pickle.loads(pickle.dumps(nlp))(CHAT)) == expected
    strings = len(nlp.vocab.strings)
    with nlp.memory_zone():
        assert arcs_of(nlp(CHAT.replace("ann", "zyxwv"))) == expected
    assert len(nlp.vocab.strings) == strings


def test_import_and_help_leave_spacy_and_torch_alone():
    script = "import sys, spacy_ssa, spacy_ssa.cli; assert not {'spacy', 'torch', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
