"""The yardstick for speed: the paper's network at its own sizes, with equations 1 and 2 as written.

Eager fp32, pairs concatenated, padded batches of 10 dialogues in file order. Only the network is timed.
"""

import gc
import time

import torch
from torch import nn

NODE, EDGE, HEADS, LAYERS = 256, 128, 4, 3


class Literal(nn.Module):
    def __init__(self, words):
        super().__init__()
        self.words = nn.Embedding(words, 200).requires_grad_(False)
        self.local = nn.GRU(200, NODE // 2, bidirectional=True, batch_first=True)
        self.context = nn.GRU(NODE, NODE // 2, bidirectional=True, batch_first=True)
        self.speaker, self.turn, self.distance = nn.Embedding(2, 32), nn.Embedding(2, 32), nn.Embedding(11, 64)
        self.query, self.key, self.value = (nn.Linear(NODE, NODE) for _ in range(3))
        self.edge_key, self.edge_value = (nn.Linear(EDGE, NODE // HEADS) for _ in range(2))
        self.reset, self.update = (nn.Linear(2 * NODE, EDGE) for _ in range(2))
        self.candidate = nn.Linear(EDGE + 2 * NODE, EDGE)
        self.link, self.label = (
            nn.Sequential(nn.Linear(2 * EDGE, EDGE), nn.Tanh(), nn.Linear(EDGE, outputs)) for outputs in (1, 17)
        )

    def forward(self, words, speakers, turns):
        batch, size, _ = words.shape
        local = self.local(self.words(words.flatten(0, 1)))[1].transpose(0, 1).reshape(batch, size, NODE)
        nodes = self.context(local)[0]
        place = torch.arange(size)
        distance = (place[:, None] - place).clamp(-5, 5).expand(batch, -1, -1) + 5
        same_speaker, same_turn = ((ids[:, :, None] == ids[:, None]).long() for ids in (speakers, turns))
        edges = torch.cat([self.speaker(same_speaker), self.turn(same_turn), self.distance(distance)], -1)
        for _ in range(LAYERS):
            q, k, v = (layer(nodes).view(batch, size, HEADS, -1) for layer in (self.query, self.key, self.value))
            scores = torch.einsum("bihd,bjhd->bhij", q, k) + torch.einsum("bihd,bijd->bhij", q, self.edge_key(edges))
            weights = (scores / NODE**0.5).masked_fill(speakers[:, None, None] < 0, -1e9).softmax(-1)
            pairs = torch.cat(torch.broadcast_tensors(nodes[:, :, None], nodes[:, None]), -1)
            nodes = torch.einsum("bhij,bjhd->bihd", weights, v)
            nodes = (nodes + torch.einsum("bhij,bijd->bihd", weights, self.edge_value(edges))).flatten(2)
            candidate = self.candidate(torch.cat([self.reset(pairs).sigmoid() * edges, pairs], -1)).tanh()
            edges = torch.lerp(edges, candidate, self.update(pairs).sigmoid())
        both = torch.cat([edges, edges.transpose(1, 2)], -1)
        return self.link(both), self.label(both)


def rate(dialogues, *, backward=False):
    """Units a second, after one batch to warm up."""
    ids, batches = {}, []
    for start in range(0, len(dialogues), 10):
        group = [[{"speaker": "<root>", "text": "<root>"}, *d.messages] for d in dialogues[start : start + 10]]
        length = max(len(message["text"].split()) for messages in group for message in messages)
        words = torch.zeros(len(group), max(map(len, group)), length, dtype=torch.long)
        speakers = torch.full(words.shape[:2], -1)
        for d, messages in enumerate(group):
            for i, message in enumerate(messages):
                own = [ids.setdefault(word, len(ids)) for word in message["text"].split()]
                words[d, i, : len(own)] = torch.tensor(own, dtype=torch.long)
                speakers[d, i] = ids.setdefault(message["speaker"], len(ids))
        batches.append((words, speakers, (speakers != speakers.roll(1, 1)).cumsum(1)))
    model = Literal(len(ids))
    with torch.set_grad_enabled(backward):
        model(*batches[0])
        gc.collect()
        started = time.perf_counter()
        for batch in batches:
            link, label = model(*batch)
            if backward:
                (link.sum() + label.sum()).backward()
    return sum(len(d.messages) for d in dialogues) / (time.perf_counter() - started)
