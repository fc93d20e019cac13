"""Inputs for the speed benchmark, made from the corpora in assets/."""

import csv
import datetime as dt
import io
import json
import zipfile
from itertools import chain, cycle, islice
from pathlib import Path

import spacy_ssa
from spacy_ssa.training.gold_files import read_gold

ASSETS = Path("assets")


def corpus(name):
    file = {"molweni": "molweni/test.json", "msdc": "msdc/TEST_101_bert_reformat.json", "train": "molweni/train.json"}
    return read_gold(ASSETS / file[name]).dialogues


def as_text(dialogue):
    return "\n".join(f"{message['speaker']}: {message['text']}" for message in dialogue.messages)


def channel(size):
    """Real IRC logs end to end, five seconds apart."""
    logs = (next(spacy_ssa.read(log)).messages for log in sorted(ASSETS.glob("irc/train/*.raw.txt")))
    start = dt.datetime(2024, 3, 14)
    return [
        {"speaker": m["speaker"], "text": m["text"], "time": (start + dt.timedelta(seconds=5 * i)).isoformat()}
        for i, m in enumerate(islice(chain.from_iterable(logs), size))
    ]


def write_dialogues(path, size):
    """Molweni's training dialogues as JSON Lines, repeated until there are `size` messages."""
    with path.open("w") as file:
        for dialogue in cycle(corpus("train")):
            file.write(json.dumps({"edus": dialogue.messages}) + "\n")
            if (size := size - len(dialogue.messages)) <= 0:
                return


def export(name, messages):
    """`messages` as the bytes of a file in the format `name`."""
    rows = [
        (i, m["speaker"], " ".join(m["text"].split()), dt.datetime.fromisoformat(m["time"]))
        for i, m in enumerate(messages)
    ]
    lines = {
        "transcript": "{1}: {2}\n",
        "irc": "[{3:%H:%M}] <{1}> {2}\n",
        "whatsapp": "{3:%d/%m/%Y, %H:%M} - {1}: {2}\n",
        "srt": "{0}\n{3:%H:%M:%S},000 --> {3:%H:%M:%S},900\n{1}: {2}\n\n",
        "vtt": "{3:%H:%M:%S}.000 --> {3:%H:%M:%S}.900\n{1}: {2}\n\n",
    }
    if name in lines:
        body = (lines[name].format(i, who, text, time) for i, who, text, time in rows)
        return ("WEBVTT\n\n" * (name == "vtt") + "".join(body)).encode()
    if name == "csv":
        text = io.StringIO()
        csv.writer(text).writerows([("id", "speaker", "text", "time"), *rows])
        return text.getvalue().encode()
    if name == "jsonl":
        return "".join(json.dumps(message) + "\n" for message in messages).encode()
    if name == "slack":
        records = [{"type": "message", "user": who, "text": text, "ts": str(t.timestamp())} for _, who, text, t in rows]
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for day in range(0, len(rows), 500):
                date = dt.date(2024, 1, 1) + dt.timedelta(day // 500)
                archive.writestr(f"general/{date}.json", json.dumps(records[day : day + 500]))
        return data.getvalue()
    record = {
        "openai": lambda i, who, text, t: {"role": "user", "name": who, "content": text},
        "discord": lambda i, who, text, t: {"id": i, "author": {"name": who}, "content": text, "timestamp": str(t)},
        "telegram": lambda i, who, text, t: {"id": i, "type": "message", "from": who, "text": text, "date": str(t)},
    }[name]
    return json.dumps({**({"guild": {}} if name == "discord" else {}), "messages": [record(*r) for r in rows]}).encode()
