import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from itertools import combinations
from xml.etree import ElementTree

import pytest
from conftest import CHAT, random_dialogue
from hypothesis import given
from hypothesis import strategies as st

from spacy_ssa import InputError, render
from spacy_ssa.json_shape import dialogue_from_json
from spacy_ssa.viz.comparison import render_comparison
from spacy_ssa.viz.lanes import assign_lanes

MARKUP = '</script></style><img src="http://127.0.0.1:9/x" onerror="document.title=1">&amp;]]>'
ODD = [
    MARKUP,
    "a\x00\x1b\ufffe\u202eb",
    "😀👩‍👩‍👧 " * 20,
    "日本語のテキスト" * 15,
    "مرحبا بالعالم שלום " * 12,
    "W" * 200,
    "",
    "a\n\nb",
]
HOSTILE = {
    "id": MARKUP,
    "edus": [{"speaker": text, "text": text} for text in ODD],
    "relations": [{"x": i, "y": (i + 1) % len(ODD), "type": text} for i, text in enumerate(ODD)],
}
THREADS = {
    "edus": [{"speaker": "a", "text": text} for text in ["why?", "how?", "because", "thanks", "anyone?"]],
    "relations": [
        {"x": 0, "y": 2, "type": "QAP", "score": 0.9},
        {"x": 2, "y": 3, "type": "Acknowledgement", "score": 0.4},
        {"x": 1, "y": 4, "type": "Continuation", "score": 0.8},
    ],
}
BUSY = random_dialogue(0, 40, ["QAP", "Clarification_question", None])
BUSY["relations"] += [{"x": (7 * y) % 40, "y": y, "type": "Result"} for y in range(1, 40, 2)]


def test_the_svg_is_valid_xml_that_holds_text_as_text():
    svg = render([HOSTILE, THREADS], manual=True, options={"title": MARKUP})
    root = ElementTree.fromstring(svg)
    assert {element.tag.partition("}")[2] for element in root.iter()} <= {
        "svg",
        "title",
        "rect",
        "g",
        "text",
        "tspan",
        "path",
    }
    assert "日本語" in "".join(root.itertext()) and root[0].text == MARKUP


def test_the_same_input_gives_the_same_bytes():
    script = f"import spacy_ssa as s; print(ascii([s.render({BUSY!r}, manual=True, page=p) for p in (0, 1)]))"
    runs = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": s}) for s in "12"
    )
    assert len(set(runs)) == 1


def test_displacy_conventions(nlp):
    docs = [nlp(CHAT), nlp("")]
    assert render(docs).count('class="ssa-message"') == 3
    assert len(render(docs, page=True, minify=True)) < len(render(docs, page=True))
    svg = render(docs[0], options={"compact": True, "bg": "#09a3d5", "colors": {"QAP": "red"}, "fine_grained": True})
    assert 'fill="#09a3d5"' in svg and 'stroke="red"' in svg
    with pytest.raises(InputError, match="not a colour"):
        render(docs, options={"bg": "url(http://127.0.0.1:9/x)"})
    with pytest.raises(InputError, match="manual=True"):
        render(THREADS)


def test_it_shows_itself_in_a_notebook(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    monkeypatch.setattr("spacy.util.is_in_jupyter", lambda: True)
    assert render(THREADS, manual=True) is None and render(THREADS, manual=True, page=True) is None
    assert "<svg" in shown[0].data and "<iframe sandbox" in shown[1].data


@given(st.sets(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=60).map(sorted))
def test_only_arcs_of_one_head_share_a_stretch_of_lane(arcs):
    for (one, lane), (other, other_lane) in combinations(zip(arcs, assign_lanes(arcs)), 2):
        (top, bottom), (other_top, other_bottom) = (sorted((head + 0.5, dep)) for head, dep in (one, other))
        assert lane != other_lane or one[0] == other[0] or bottom < other_top or other_bottom < top


def test_the_comparison_puts_the_worst_first():
    gold = [dialogue_from_json({**THREADS, "id": name}) for name in ("good", "bad")]
    arcs = [{"x": 0, "y": 2, "type": "QAP"}, {"x": 2, "y": 3, "type": "Comment"}, {"x": 3, "y": 4, "type": "QAP"}]
    page = render_comparison(gold, [gold[0], dialogue_from_json({**THREADS, "relations": arcs})])
    assert re.findall("<h2[^>]*>(.*?)</h2>", page) == [
        "bad: 1 right, 1 wrong label, 1 wrong link, 1 missed",
        "good: 3 right, 0 wrong label, 0 wrong link, 0 missed",
    ]


def test_serve_answers_on_loopback_to_its_own_name():
    script = f"import spacy_ssa; spacy_ssa.serve({THREADS!r}, manual=True, port=0)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"because" in client.open(url).read()
            with pytest.raises(urllib.error.HTTPError, match="403"):
                client.open(urllib.request.Request(url, headers={"Host": "other.test"}))
        finally:
            server.kill()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("no Chromium on PATH, so the browser tests cannot run")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens markup as a file, and afterwards checks that it made no error and asked for nothing else."""
    problems, context = [], browser.new_context(offline=True)

    def open_page(markup, name="view.html", width=1100):
        file, page = tmp_path / name, context.new_page()
        file.write_text(markup, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()
    assert problems == []


OVERLAPS = """selector => {
  const boxes = [...document.querySelectorAll(selector)].map(e => [e.textContent, e.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const edge = document.documentElement.getBoundingClientRect().right;
  return boxes.flatMap(([text, box], i) => box.right > edge + 1 || box.left < 0 ? [[text, "outside"]]
    : boxes.slice(i + 1).filter(([, other]) => meet(box, other)).map(([other]) => [text, other]));
}"""


@pytest.mark.browser
@pytest.mark.parametrize("data", [BUSY, HOSTILE], ids=["busy", "hostile"])
def test_no_text_overlaps(show, data):
    for width in (1100, 360):
        page = show(render(data, manual=True, page=True), width=width)
        assert page.evaluate(OVERLAPS, ".arc bdi, .message p, .message small, .legend label, h1") == []
        assert page.locator("img").count() == 0
    assert show(render(data, manual=True), "view.svg", width=1600).evaluate(OVERLAPS, "text") == []


@pytest.mark.browser
def test_arcs_end_at_their_messages(show):
    page = show(render(BUSY, manual=True, page=True), width=500)
    assert page.evaluate("""() => {
      const rows = [...document.querySelectorAll(".message")].map(e => e.getBoundingClientRect());
      const within = (y, row) => row.top <= y && y <= row.bottom;
      return [...document.querySelectorAll(".arc")].every(arc => {
        const box = arc.getBoundingClientRect(), ends = [+arc.dataset.head, +arc.dataset.dep].sort((a, b) => a - b);
        return within(box.top, rows[ends[0]]) && within(box.bottom, rows[ends[1]]);
      });
    }""")


@pytest.mark.browser
@pytest.mark.parametrize("minify", [False, True])
def test_filters_highlight_and_keys(show, minify):
    page = show(render(THREADS, manual=True, page=True, minify=minify))

    def texts(selector):
        return page.locator(selector).filter(visible=True).all_inner_texts()

    assert texts(".message:has(.open) .text") == ["how?", "anyone?"]
    page.locator(".message").nth(3).hover()
    assert (texts(".lit"), texts(".in-thread .text")) == (["Acknowledgement"], ["why?", "because", "thanks"])
    page.get_by_role("checkbox", name="QAP").uncheck()
    page.get_by_role("slider").fill("0.5")
    assert texts(".arc") == ["Continuation"]
    page.get_by_role("combobox").select_option("2")
    assert texts(".text") == ["how?", "anyone?"]
    page.get_by_role("combobox").focus()
    for key in ("Tab", "Escape", "ArrowRight"):
        page.keyboard.press(key)
    assert (texts(":focus .text"), texts(".lit"), len(texts(".text"))) == (["anyone?"], ["Continuation"], 5)


@pytest.mark.browser
def test_light_and_dark(show):
    page, colors = show(render(THREADS, manual=True, page=True)), []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colors.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert colors == ["rgb(255, 255, 255)", "rgb(20, 24, 30)"]
