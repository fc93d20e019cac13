"use strict";
const boxes = [...document.querySelectorAll(".legend input")];
const slider = document.querySelector(".score input");
/* Dimming every other arc restyles them all, which is too slow past this many. */
const MOST_TO_DIM = 1000;

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

/* Gives a function that moves a class to the elements that it is called with. */
function marker(name) {
  let marked = [];
  return (elements = []) => {
    if (elements === marked) return;
    for (const element of marked) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
    marked = elements;
  };
}

function setHidden(element, hidden) {
  if (element.hidden !== hidden) element.hidden = hidden;
}

function setUp(section) {
  const grid = section.querySelector(".grid");
  const select = section.querySelector("select");
  const messages = [...grid.querySelectorAll(".message")];
  const arcs = [...grid.querySelectorAll(".arc")].map((element) => {
    const { head, dep, kind, score } = element.dataset;
    return { element, head: messages[head], dep: messages[dep], kind, score: Number(score) };
  });
  const arcsOf = groupBy(arcs, (arc) => [arc.head, arc.dep]);
  const threads = groupBy(messages, (message) => (message.dataset.thread ? [message.dataset.thread] : []));
  const [markCurrent, markRelated, markThread, markArcs] = ["current", "related", "in-thread", "lit"].map(marker);
  const shownArcs = (message) => (arcsOf.get(message) ?? []).filter((arc) => !arc.element.hidden);
  let tabStop = messages[0];

  function highlight(message) {
    const own = shownArcs(message);
    markCurrent(message ? [message] : []);
    markRelated(own.flatMap((arc) => [arc.head, arc.dep]));
    markThread(threads.get(message?.dataset.thread));
    markArcs(own.map((arc) => arc.element));
    grid.classList.toggle("dimmed", Boolean(message) && arcs.length <= MOST_TO_DIM);
  }

  function moveTabStop(message) {
    tabStop.tabIndex = -1;
    tabStop = message;
    tabStop.tabIndex = 0;
  }

  function filter() {
    const kinds = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
    const [thread, least] = [select.value, Number(slider.value)];
    for (const message of messages) setHidden(message, thread !== "" && message.dataset.thread !== thread);
    for (const arc of arcs) {
      setHidden(arc.element, !kinds.has(arc.kind) || arc.score < least || arc.head.hidden || arc.dep.hidden);
    }
    if (tabStop?.hidden) moveTabStop(messages.find((message) => !message.hidden));
  }

  function neighbour(message, step) {
    let i = messages.indexOf(message) + step;
    while (messages[i]?.hidden) i += step;
    return messages[i];
  }

  function showThread(thread, message) {
    select.value = thread;
    filter();
    message.scrollIntoView({ block: "nearest" });
    return message;
  }

  const keys = {
    ArrowDown: (message) => neighbour(message, 1),
    ArrowUp: (message) => neighbour(message, -1),
    ArrowLeft: (message) => shownArcs(message).findLast((arc) => arc.dep === message)?.head,
    ArrowRight: (message) => shownArcs(message).findLast((arc) => arc.head === message)?.dep,
    Enter: (message) => showThread(select.value ? "" : message.dataset.thread, message),
    Escape: (message) => showThread("", message),
  };
  const focused = () => (grid.contains(document.activeElement) ? document.activeElement : undefined);

  grid.addEventListener("mouseover", (event) => {
    const message = event.target.closest(".message");
    if (message) highlight(message);
  });
  grid.addEventListener("mouseleave", () => highlight(focused()));
  grid.addEventListener("focusin", (event) => {
    moveTabStop(event.target);
    highlight(event.target);
  });
  grid.addEventListener("focusout", (event) => grid.contains(event.relatedTarget) || highlight());
  grid.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key](event.target)?.focus();
  });
  select.addEventListener("change", filter);
  return filter;
}

const filters = [...document.querySelectorAll("section")].map(setUp);
function filterAll() {
  document.querySelector("output").value = Number(slider.value).toFixed(2);
  for (const filter of filters) filter();
}
document.querySelector("header").addEventListener("input", filterAll);
/* A browser may restore the controls on reload. */
addEventListener("pageshow", filterAll);
