import csv
import io
import json
import shutil
import zipfile

import pytest
from conftest import CHATS
from hypothesis import given
from hypothesis import strategies as st

from spacy_ssa import InputError, read
from spacy_ssa.errors import InputNote
from spacy_ssa.readers import walking
from spacy_ssa.speaker_lines import find_lines, prefix_for

SAID = [
    ("ann", "my laptop can't see the café printer"),
    ("bob", "which network are you on? it has to be the office one"),
    ("ann", "the guest one"),
]
SAMPLES = sorted(path.name for path in CHATS.iterdir())


def said(dialogue):
    return [(message["speaker"], message["text"].replace("\n", " ")) for message in dialogue.messages]


def messages_in(text, **options):
    (dialogue,) = read(io.BytesIO(text.encode()), **options)
    return dialogue.messages


def column(text, key, **options):
    return [message.get(key) for message in messages_in(text, **options)]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format(name):
    assert list(map(said, read(CHATS / name))) == [SAID]


@pytest.mark.parametrize("name", [name for name in SAMPLES if "." in name])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it_and_with_no_name(name, encoding):
    data = (CHATS / name).read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    assert [d.messages for d in read(io.BytesIO(data))] == [d.messages for d in read(CHATS / name)]


@pytest.mark.parametrize("name", ["discord.json", "telegram.json"])
def test_ids_and_replies_are_kept(name):
    messages = next(read(CHATS / name)).messages
    assert [(m["id"], m.get("reply_to")) for m in messages] == [("10", None), ("11", None), ("12", "11")]
    assert messages[2]["time"].startswith("2024-03-14T10:01:00")


def test_slack_as_a_zip_has_threads_and_names(tmp_path):
    export = shutil.copytree(CHATS / "slack", tmp_path / "export")
    extra = {
        "type": "message",
        "user": "U2",
        "ts": "1710600000.1",
        "text": "<@U1> 1 &lt; 2 in <#C1|dev> <https://a.org>",
    }
    (export / "general" / "2024-03-16.json").write_text(json.dumps([extra]))
    (dialogue,) = read(shutil.make_archive(tmp_path / "export", "zip", tmp_path, "export"))
    assert dialogue.id == "general"
    assert dialogue.messages[3]["text"] == "@ann 1 < 2 in #dev https://a.org"
    assert [(m.get("thread"), m.get("reply_to")) for m in dialogue.messages[2:]] == [
        ("1710410280.000100", None),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("log", "time"),
    [
        ("=== x has joined #c\n[10:01] <ann> hi\n[10:01]  * bob waves", 36060),
        (
            "--- Log opened Thu Mar 14 10:00:00 2024\n10:00 -!- x [x@y] has joined #c\n"
            "10:01 < ann> hi\n10:01  * bob waves",
            "2024-03-14T10:01:00",
        ),
        (
            "2024-03-14 10:00:00\t-->\tx has joined\n2024-03-14 10:01:00\t@ann\thi\n2024-03-14 10:01:00\t *\tbob waves",
            "2024-03-14 10:01:00",
        ),
        ("<ann> \x02hi\x02\n* x (x@y) has joined #c\n* bob waves", None),
    ],
)
def test_irc_clients(log, time):
    assert [(m["speaker"], m["text"]) for m in messages_in(log)] == [("ann", "hi"), ("bob", "bob waves")]
    assert column(log, "time")[0] == time


@pytest.mark.parametrize(
    "start",
    [
        "3/14/24, 9:05\u202fPM - ",
        "[14.03.24, 21:05:00] ",
        "\u200e[2024-03-14, 9:05:00 p. m.] ",
        "14-03-2024 21:05 - ",
        "14/3/2024 21.05 - ",
        "2024/3/14 下午9:05 - ",
        "2024. 3. 14. 오후 9:05 - ",
        "١٤/٣/٢٠٢٤، ٩:٠٥ م - ",
        "[March 14, 2024 9:05 PM] ",
    ],
)
def test_date_styles(start):
    assert messages_in(f"{start}+44 20 7946 0000: a: b") == [
        {"speaker": "+44 20 7946 0000", "text": "a: b", "time": "2024-03-14T21:05:00"}
    ]


@pytest.mark.parametrize(
    "line",
    ["10:01 Ann Lee: hi", "Ann Lee (10:01): hi", "Ann Lee [10:01]\nhi", "10:01:00\t From Ann Lee to Everyone: hi"],
)
def test_transcripts_with_times(line):
    assert messages_in(line) == [{"speaker": "Ann Lee", "text": "hi", "time": 36060}]


def test_a_clock_passes_midnight():
    assert [m["time"] for m in next(read(CHATS / "timed.txt")).messages] == [86280, 86340, 86460]


def test_ambiguous_dates_are_not_guessed():
    chat, table = "01/02/2024, 09:00 - a: x\n01/02/2024, 09:01 - b: y", "speaker,text,date\na,x,01/02/2024 09:00"
    with pytest.warns(InputNote, match="--date-order"):
        assert column(chat, "time") == [0, 60]
    with pytest.raises(InputError, match="line 2.*--date-order"):
        messages_in(table)
    assert column(chat, "time", date_order="mdy")[0] == "2024-01-02T09:00:00"
    assert column(table, "time", date_order="dmy") == ["2024-02-01T09:00:00"]


def test_a_table_as_a_spreadsheet_leaves_it():
    table = (
        "Help desk;;;;;\n;;;;;\nMessage ID;AUTHOR;Date;Time;Message;Parent ID\n"
        '2.0;bob;14.03.2024;09:59;"yes; it is";1.0\n;;;;;\n1.0;ann;14.03.2024;09:58;up?;0\nTotal;;;;;\n'
    )
    assert messages_in(table) == [
        {"speaker": "ann", "text": "up?", "id": "1", "time": "2024-03-14T09:58:00"},
        {"speaker": "bob", "text": "yes; it is", "id": "2", "reply_to": "1", "time": "2024-03-14T09:59:00"},
    ]


def test_named_columns_and_conversations():
    table = io.BytesIO(b'agent\tsays\tcase\tmood\na\t"x" y\t1\tok\nb\tz\t2\t\nc\tw\t1\t')
    first, second = read(table, columns={"speaker": "agent", "text": "says", "conversation": "case"})
    assert (first.id, said(first), second.id) == ("1", [("a", '"x" y'), ("c", "w")], "2")
    assert first.messages[0]["mood"] == "ok"


def test_a_role_alone_does_not_make_a_chat_with_a_model():
    assert column('[{"role": "agent", "message": "hi"}]', "text") == ["hi"]
    assert column('[{"role": "user", "author": "ann", "content": "hi"}]', "speaker") == ["ann"]


def test_a_cue_may_hold_an_arrow():
    assert column("1\n00:00:01,000 --> 00:00:02,000\nann: file --> save", "text") == ["file --> save"]


def test_joined_cues_are_bounded():
    cues = "".join(f"\n00:{i:02}.000 --> 00:{i:02}.900\n<v a>and so on and on and on\n" for i in range(60))
    texts = column(f"WEBVTT\n{cues}", "text")
    assert max(map(len, texts)) <= 400 and " ".join(texts).count("so") == 60


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(range(256)) * 4, "binary"),
        (b'[{"speaker": "a",\n "text": "b', "line 2, column 10: the JSON stops short"),
        (b'{"edus": []}\n{"edus": [{"speaker": "a"}]}', "line 2: dialogue 2: message 1: there is no 'text'"),
        (b"speaker,time\na,1", "line 1: there is no text column .* --text-column"),
        (b"speaker,text\na,b,c", "line 2: it has 3 cells"),
        (b'speaker,text\na,"b\nc,d', "line 2: a double quote"),
        (b"id,speaker,text,reply_to\n1,a,b,1", "line 2: it replies to itself"),
        (b"id,speaker,text\n1,a,b\n1,c,d", "line 3: the id '1' is repeated: line 2"),
        (b"id,speaker,text\n1.2E+18,a,b", "line 2: .* lost digits"),
        (b"speaker,text,time\na,b,soon", "line 2: cannot read 'soon'"),
        (b"[" * 100_000, "nested more than 100"),
        (b'{"edus": [], "x": ' + b"[" * 200 + b"]" * 200 + b"}", "nested more than 100"),
        (b'// export\n[{"speaker": "a", "text": "b"}]', "line 1, column 1: invalid JSON"),
        (b"PK\x03\x04 cut short", "zip is damaged"),
        (b"WEBVTT\n\n00:01.000 --> 00:02.000\na: b\n\n00:03.000 --> 00:\na: c", "line 6: this cue"),
        (b'{"guild": {}, "messages": [{"author": 3}]}', "message 1: 'author' should be a dict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_file_place_and_cause(content, cause, tmp_path):
    (tmp_path / "chat").write_bytes(content)
    with pytest.raises(InputError, match=f"chat: .*{cause}"):
        list(read(tmp_path / "chat"))


def test_a_zip_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(walking, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a: b\n" * 1000)
    with pytest.raises(InputError, match="past the limit"):
        list(read(tmp_path / "a.zip"))


def test_json_lines_stream(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"edus": [{"text": "a"}]}\n' * 3 + "{broken")
    assert len(next(read(tmp_path / "a.jsonl")).messages) == 1


TEXT = st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from('\n",;:\t'), max_size=30).map(str.strip)
NAME = st.from_regex(r"[A-Z][a-zé]{1,8}( [A-Z][a-z]{1,8})?", fullmatch=True)
CHAT = st.lists(st.tuples(NAME, TEXT), min_size=1, max_size=6)


@given(CHAT, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_table_reads_back(chat, delimiter, encoding):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("speaker", "text"), *chat])
    (dialogue,) = read(io.BytesIO(table.getvalue().encode(encoding)))
    assert [(m["speaker"], m["text"]) for m in dialogue.messages] == chat


@given(CHAT, st.sampled_from(["14/03/2024, 09:58 - {}: {}", "[09:58] {}: {}", "[09:58] <{}> {}", "{}: {}"]))
def test_any_log_reads_back(chat, shape):
    chat = [(name.replace(" ", "_"), " ".join(filter(str.isalnum, text))) for name, text in chat]
    assert [(m["speaker"], m["text"]) for m in messages_in("\n".join(shape.format(*pair) for pair in chat))] == chat


@given(st.lists(st.tuples(st.none() | st.text(max_size=80), TEXT.filter(lambda text: "\n" not in text)), max_size=5))
def test_a_converted_text_describes_itself(chat):
    text = "\n".join(prefix_for(speaker) + said for speaker, said in chat)
    assert [text[line.start : line.end] for line in find_lines(text)] == [said for _, said in chat]


@pytest.mark.filterwarnings("ignore::spacy_ssa.errors.InputNote")
@pytest.mark.parametrize("name", [name for name in SAMPLES if "." in name])
@given(st.data())
def test_a_damaged_file_reads_or_gives_an_input_error(name, data):
    content = (CHATS / name).read_bytes()
    start = data.draw(st.integers(0, len(content)))
    insert = data.draw(st.sampled_from([b"", b"9", b"null", b'"', b"[]", b"\n", b":", b"\xff", b"99999999999"]))
    damaged = content[:start] + insert + content[start + data.draw(st.integers(0, 40)) :]
    errors = []
    dialogues = list(read(io.BytesIO(damaged), on_error=errors.append))
    assert dialogues or errors
    assert all(isinstance(message["text"], str) for dialogue in dialogues for message in dialogue.messages)
