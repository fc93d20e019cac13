"""The fast network against a slow, obvious one with the same weights."""

import pytest
import torch
from conftest import SMALL, random_dialogue
from hypothesis import given
from hypothesis import strategies as st

from spacy_ssa.dialogue import Link
from spacy_ssa.graph.batches import make_batches
from spacy_ssa.graph.gold import Gold
from spacy_ssa.graph.units import Ragged, Units
from spacy_ssa.graph.words import Lexicon
from spacy_ssa.json_shape import dialogue_from_json
from spacy_ssa.nn.batch import Batch
from spacy_ssa.nn.catalogue import NETWORKS
from spacy_ssa.nn.decoding import choose_backward, choose_links
from spacy_ssa.nn.distillation import Lessons
from spacy_ssa.nn.piece_table import PieceTable
from spacy_ssa.settings import Settings

LABELS = ("Answer", "Remark")


def build(**changes):
    torch.manual_seed(0)
    table = PieceTable.shrink(torch.randn(50, 8), torch.zeros(1), width=8, extra_rows=0)
    settings = Settings(**{**SMALL, **changes})
    return NETWORKS[settings.architecture](settings, LABELS, table=table, input_width=8, chat_table_size=0)


def pieces_of(message):
    return [sum(map(ord, word)) % 50 for word in message["text"].split()]


def batch_of(dialogues, network):
    units = Units([dialogue.messages for dialogue in dialogues], Lexicon())
    pieces = [pieces_of(message) for dialogue in dialogues for message in dialogue.messages]
    words = Ragged.of(sum(pieces, []), [*map(len, pieces), 0])
    (graphs,) = make_batches(units, words, network.settings, skip_context=True)
    return Batch(*map(torch.from_numpy, (*graphs, *Gold(dialogues, LABELS, []).targets(units, graphs))))


def dialogues_of(*sizes):
    return [dialogue_from_json(random_dialogue(seed, size)) for seed, size in enumerate(sizes)]


def stock_gru(ours):
    gru = torch.nn.GRU(ours.input.in_features, ours.width, bidirectional=True)
    for side, suffix in enumerate(["", "_reverse"]):
        getattr(gru, f"weight_ih_l0{suffix}").data = ours.input.weight.chunk(2)[side]
        getattr(gru, f"bias_ih_l0{suffix}").data = ours.input.bias.chunk(2)[side]
        getattr(gru, f"weight_hh_l0{suffix}").data = ours.state_weight[side].T
        getattr(gru, f"bias_hh_l0{suffix}").data = ours.state_bias[side, 0]
    return gru


def slow_edges(network, dialogue, teach=None):
    """Node 0 is the root. With `teach`, the teacher's copy of the graph for that node."""
    hierarchy, attention, update = network.hierarchy, network.attention, network.edge_update
    word_gru = stock_gru(hierarchy.edus.words.gru)
    vectors = [hierarchy.edus.project(network.table(torch.tensor(pieces_of(m)))) for m in dialogue.messages]
    local = torch.stack([hierarchy.root, *(word_gru(words)[1].flatten() for words in vectors)])
    nodes = hierarchy.node_norm(local + stock_gru(hierarchy.context)(local)[0])
    speakers, everyone = [None, *(m["speaker"] for m in dialogue.messages)], range(len(nodes))
    cell = torch.nn.GRUCell(2 * nodes.shape[1], network.settings.edge_width)
    cell.weight_ih.data = torch.cat([update.from_receiver.weight, update.from_sender.weight], 1)
    cell.bias_ih, cell.weight_hh, cell.bias_hh = (
        update.from_receiver.bias,
        update.from_edge.weight,
        update.from_edge.bias,
    )
    gold = {frozenset((a.head + 1, a.dep + 1)): LABELS.index(a.label) for a in dialogue.arcs} | {frozenset((0, 1)): -1}

    def is_hidden(i, j):
        return teach is None or (i != j and max(i, j) == teach)

    def features(i, j):
        same_turn = len(set(speakers[min(i, j) : max(i, j) + 1])) == 1
        tables = network.features
        parts = tables.speaker[int(speakers[i] == speakers[j])], tables.turn[int(same_turn)]
        vector = torch.cat([*parts, tables.distance[5 + max(-5, min(5, i - j))]])
        return vector if is_hidden(i, j) else vector + network.gold_labels.weight[gold.get(frozenset((i, j)), -2)]

    def attend(i, edges):
        width = nodes.shape[1] // attention.heads
        query, key, value = attention.query_key_value(nodes).view(len(nodes), 3, attention.heads, width).unbind(1)
        extra = [attention.edge_key_value(attention.edge_norm(edges[i, j])).chunk(2) for j in everyone]
        heads = []
        for h in range(attention.heads):
            scores = torch.stack([query[i, h] @ (key[j, h] + extra[j][0]) / width**0.5 for j in everyone])
            heads.append(sum(weight * (value[j, h] + extra[j][1]) for j, weight in enumerate(scores.softmax(0))))
        return attention.norm(nodes[i] + attention.output(torch.cat(heads)).relu())

    states = {}
    for _ in range(network.settings.layers):
        edges = {(i, j): states.get((i, j), 0) + features(i, j) for i in everyone for j in everyone}
        nodes = torch.stack([attend(i, edges) for i in everyone])
        states = {(i, j): cell(torch.cat([nodes[i], nodes[j]]), edges[i, j]) for i, j in edges if is_hidden(i, j)}
    return states


def pair_vectors(network, batch):
    return network.encode(batch, network.words(batch, None), 0.0).for_links.vectors


@pytest.mark.parametrize("architecture", ["ssa", "teacher"])
@torch.no_grad()
def test_matches_the_slow_network(architecture):
    network, dialogues = build(architecture=architecture), dialogues_of(1, 4, 8)
    expected = []
    for dialogue in dialogues:
        for i in range(1, len(dialogue.messages) + 1):
            states = slow_edges(network, dialogue, i if architecture == "teacher" else None)
            expected += [torch.cat([states[i, j], states[j, i]]) for j in range(i)]
    torch.testing.assert_close(pair_vectors(network, batch_of(dialogues, network)), torch.stack(expected))


@pytest.mark.parametrize("size", [7, 40])
@torch.no_grad()
def test_the_teacher_cannot_see_the_answer(size):
    network, (dialogue,) = build(architecture="teacher", window=6), dialogues_of(size)
    batch = batch_of([dialogue], network)
    own, before = batch.unit[batch.dep] == 5, pair_vectors(network, batch)
    others = [arc for arc in dialogue.arcs if arc.dep != 5]
    for arcs in ([], [Link(0, 5, "Answer")], [Link(0, 5, "Remark")], [Link(4, 5, "Remark"), Link(3, 5, None)]):
        dialogue.arcs = others + arcs
        after = pair_vectors(network, batch_of([dialogue], network))
        assert torch.equal(after[own], before[own])
    assert not torch.allclose(after[~own], before[~own])


def test_the_teacher_runs_once_for_each_dialogue(monkeypatch):
    teacher, dialogues = build(architecture="teacher"), dialogues_of(3, 5, 6)
    lessons, expected = Lessons(teacher), Lessons(teacher)(batch_of(dialogues[::2], teacher))
    lessons(batch_of(dialogues, teacher))
    monkeypatch.setattr(teacher, "encode", None)
    torch.testing.assert_close(lessons(batch_of(dialogues[::2], teacher)), expected, atol=1e-2, rtol=0)


def test_the_auxiliary_losses_are_weighted_and_reach_only_the_student():
    teacher, network = build(architecture="teacher"), build(recognition_weight=1.0, distillation_weight=1.0)
    batch = batch_of(dialogues_of(5, 6), network)

    def loss(alpha, beta):
        network.settings = Settings(**SMALL, recognition_weight=alpha, distillation_weight=beta)
        return network(batch, as_loss=True, teaching=Lessons(teacher))

    plain, recognition, distillation = loss(0, 0), loss(1, 0) - loss(0, 0), loss(0, 1) - loss(0, 0)
    assert recognition > 0 and distillation > 0
    torch.testing.assert_close(loss(0.2, 3), plain + 0.2 * recognition + 3 * distillation)
    loss(0.2, 3).backward()
    assert all(weights.grad is None for weights in teacher.parameters())


def test_pairs_grow_linearly_past_the_full_size():
    network = build(full_size=10, window=4, chunk_size=30)
    assert len(batch_of(dialogues_of(10), network).dep) == 55
    batch = batch_of(dialogues_of(300), network)
    assert len(batch.dep) < 300 * 12
    assert batch.unit[batch.dep[batch.is_scored]].unique().tolist() == list(range(300))


SCORE = st.integers(-4, 4).map(float)


@given(st.lists(st.tuples(st.lists(st.tuples(SCORE, SCORE), min_size=1, max_size=6), st.integers(0, 12)), max_size=8))
def test_decoding_matches_the_obvious_loop(units):
    """A unit's first candidate is the root, and the number picks its known parent, if it is a candidate."""
    rows, expected = [], []
    for dep, (scores, known) in enumerate(units):
        is_known = 0 < known < len(scores)
        best = known if is_known else max(range(len(scores)), key=lambda k: (scores[k][0], k))
        further = [k for k in range(1, len(scores)) if scores[k][1] > 0 and best and not is_known]
        expected += [len(rows) + k for k in sorted({best, *further} - {0})]
        rows += [(*score, dep, k == 0, is_known and k == known) for k, score in enumerate(scores)]
    table = torch.tensor(rows).reshape(-1, 5)
    flags = {"is_root": table[:, 3].bool(), "is_given": table[:, 4].bool()}
    chosen, odds = choose_links(table[:, :2], table[:, 2].long(), **flags, node_count=len(units))
    assert chosen.tolist() == expected
    assert odds.isfinite().all()


@given(st.dictionaries(st.integers(1, 12), SCORE))
def test_backward_links_are_likely_and_never_in_a_row(odds):
    is_arc = choose_backward(torch.tensor(list(odds.values())), torch.tensor(list(odds), dtype=torch.long))
    assert is_arc.tolist() == [score > 0 and odds.get(unit + 1, 0) <= 0 for unit, score in odds.items()]
