"""Times each interface beside the literal baseline. Usage: python benchmarks/speed.py [CASE...]

Needs Molweni, MSDC and IRC in assets/. Every case runs in a new process, so each is a first pass.
"""

import gc
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import inputs

import spacy_ssa

EXAMPLE = "examples/support.txt"
FORMATS = "transcript", "irc", "whatsapp", "csv", "jsonl", "openai", "slack", "discord", "telegram", "vtt", "srt"


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def drain(items):
    for _ in items:
        pass


def command(*arguments):
    """Seconds and peak megabytes of a Python process."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - started, usage.ru_maxrss // 1024


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(with_peak, work, *arguments).result()


def with_peak(work, *arguments):
    return work(*arguments), peak_megabytes()


def median_of(count, work, *arguments):
    """The middle result and peak of `count` new processes."""
    return map(statistics.median, zip(*(in_new_process(work, *arguments) for _ in range(count))))


def peak_megabytes():
    """Linux's own figure: `getrusage` would count the parent's peak too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def literal_rate(backward=False):
    import literal

    return literal.rate(inputs.corpus("molweni"), backward=backward)


def warm_up(nlp):
    """Start-up has its own case, so its one-off costs are paid here, as the baseline's are."""
    nlp("a: b\nc: d")
    gc.collect()


def pipe_rate(corpus, route="load"):
    import spacy

    nlp = spacy.blank("en") if route == "add_pipe" else spacy_ssa.load()
    if route == "add_pipe":
        nlp.add_pipe("ssa_parser")
    if route == "bfloat16":
        nlp.get_pipe("ssa_parser").precision = route
    dialogues = inputs.corpus(corpus)
    texts = list(map(inputs.as_text, dialogues))
    warm_up(nlp)
    return sum(len(d.messages) for d in dialogues) / timed(drain, nlp.pipe(texts))


def channel_seconds(size):
    nlp, messages, docs = spacy_ssa.load(), inputs.channel(size), []
    warm_up(nlp)
    return timed(lambda: docs.append(spacy_ssa.make_doc(nlp, messages))), timed(nlp, docs[0])


def latency():
    nlp = spacy_ssa.load()
    texts = [inputs.as_text(d) for d in inputs.corpus("train") if len(d.messages) == 10][:300]
    return statistics.median(timed(nlp, text) for text in texts)


def training_rate():
    import spacy

    from spacy_ssa.json_shape import dialogue_to_json
    from spacy_ssa.training.batcher import create_batcher
    from spacy_ssa.training.corpus import make_example

    nlp = spacy.util.load_model_from_config(spacy.util.load_config("configs/ssa.cfg", interpolate=True), auto_fill=True)
    dialogues = inputs.corpus("train")
    examples = [make_example(spacy_ssa.from_json(nlp, dialogue_to_json(d))) for d in dialogues]
    optimizer = nlp.initialize(lambda: examples)
    epoch = (nlp.update(batch, sgd=optimizer, drop=0.2) for batch in create_batcher(200)(examples))
    return sum(len(d.messages) for d in dialogues) / timed(drain, epoch)


def render_seconds(size):
    nlp = spacy_ssa.load()
    doc = nlp(spacy_ssa.make_doc(nlp, inputs.channel(size)))
    return [timed(lambda page=page: spacy_ssa.render(doc, page=page)) for page in (True, False)]


def reading(path):
    """Seconds, and the megabytes that reading adds to the peak."""
    read, before = spacy_ssa.read, peak_megabytes()
    return timed(drain, read(path)), peak_megabytes() - before


def case_pipe(baseline, folder):
    routes = [("molweni", route) for route in ("load", "add_pipe", "bfloat16")]
    for arguments in [*routes, ("msdc",), ("train",)]:
        rate, peak = median_of(5, pipe_rate, *arguments)
        yield f"nlp.pipe {' '.join(arguments)}: {rate:,.0f} messages/s, {rate / baseline:.1f}x, {peak} MB"
    yield f"nlp(text) on 10 messages: {1000 * in_new_process(latency)[0]:.1f} ms median"


def case_channel(baseline, folder):
    for size in (10_000, 100_000):
        (making, parsing), peak = in_new_process(channel_seconds, size)
        rate = size / (making + parsing)
        times = f"make_doc {making:.2f} s, parse {parsing:.2f} s"
        yield f"channel of {size:,}: {times}, {rate:,.0f} messages/s, {rate / baseline:.1f}x, {peak} MB"


def case_start(baseline, folder):
    for name, arguments in {
        "import spacy and spacy.blank": ("-c", "import spacy; spacy.blank('en')"),
        "parse the example": ("-m", "spacy_ssa", "parse", EXAMPLE),
        "--help": ("-m", "spacy_ssa", "--help"),
    }.items():
        yield f"{name}: {statistics.median(command(*arguments)[0] for _ in range(3)):.2f} s"


def case_stream(baseline, folder):
    start_up = command("-m", "spacy_ssa", "parse", EXAMPLE)[0]
    for size, processes in (100_000, 1), (100_000, 2), (1_000_000, 1):
        inputs.write_dialogues(folder / "large.jsonl", size)
        options = "--to", "jsonl", "--n-process", processes
        seconds, peak = command("-m", "spacy_ssa", "parse", folder / "large.jsonl", *options)
        rate = size / (seconds - start_up)
        yield f"parse {size:,} messages, {processes} process: {rate:,.0f}/s after start-up, {peak} MB"


def case_readers(baseline, folder):
    messages = inputs.channel(100_000)
    for name in FORMATS:
        figures = []
        for size in (10_000, 100_000):
            (folder / "export").write_bytes(inputs.export(name, messages[:size]))
            (seconds, megabytes), _ = in_new_process(reading, folder / "export")
            figures.append(f"{size:,} in {seconds:.2f} s and {megabytes} MB")
        yield f"read {name}: {', '.join(figures)}"


def case_commands(baseline, folder):
    (folder / "log.txt").write_bytes(inputs.export("irc", inputs.channel(5000)))
    for to in ("text", "json", "jsonl", "csv", "docbin", "html", "svg"):
        yield "parse 5,000 messages --to {}: {:.1f} s, {} MB".format(
            to, *command("-m", "spacy_ssa", "parse", folder / "log.txt", "--to", to)
        )
    for arguments in (
        ("convert", "assets/molweni/train.json", folder / "a.spacy"),
        ("evaluate", "assets/molweni/test.json"),
    ):
        yield "{} {}: {:.1f} s, {} MB".format(*arguments[:2], *command("-m", "spacy_ssa", *arguments))
    yield "render 5,000 messages: page {:.2f} s, SVG {:.2f} s".format(*in_new_process(render_seconds, 5000)[0])


def case_browser(baseline, folder):
    from playwright.sync_api import sync_playwright

    (folder / "log.txt").write_bytes(inputs.export("irc", inputs.channel(5000)))
    command("-m", "spacy_ssa", "parse", folder / "log.txt", "-o", folder / "page.html")
    actions = {
        "hover": "document.querySelectorAll('.message')[5].dispatchEvent(new Event('mouseover', {bubbles: true}))",
        "filter a relation": "document.querySelector('.legend input').click()",
        "show one thread": "s = document.querySelector('select'); s.value = 3; s.dispatchEvent(new Event('change'))",
    }
    painted = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        yield f"5,000-message page, load: {timed(page.goto, (folder / 'page.html').as_uri()):.2f} s"
        for name, action in {"first paint": "", **actions}.items():
            yield f"  {name}: {timed(page.evaluate, f'async () => {{ {action}; {painted} }}'):.2f} s"


def case_training(baseline, folder):
    (theirs, _), (ours, peak) = median_of(3, literal_rate, True), in_new_process(training_rate)
    yield f"training ssa.cfg: {ours:,.0f} messages/s, literal {theirs:,.0f}, {ours / theirs:.1f}x, {peak} MB"


def main(names):
    cases = {name.removeprefix("case_"): case for name, case in globals().items() if name.startswith("case_")}
    baseline, _ = median_of(5, literal_rate)
    print(f"literal baseline, forward pass on Molweni test: {baseline:,.0f} messages/s")
    with tempfile.TemporaryDirectory() as folder:
        for name in names or cases:
            for line in cases[name](baseline, Path(folder)):
                print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
