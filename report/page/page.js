"use strict";

// A spec's text only ever goes into text nodes.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function changeLine(change) {
  if (change.old && change.new) {
    return element("div", "change", change.path + ": ", element("del", "", change.old), " → ", element("ins", "", change.new));
  }
  const gone = [change.old, ...(change.removed ?? [])].filter(Boolean);
  const added = [change.new, ...(change.added ?? [])].filter(Boolean);
  return element("div", "change", change.path + ":",
    ...gone.map((text) => element("del", "", " − " + text)),
    ...added.map((text) => element("ins", "", " + " + text)));
}

function stateRows(frames, at) {
  const state = new Map();
  for (const frame of frames.slice(0, at + 1)) {
    for (const { name, value } of frame.values ?? []) state.set(name, value);
  }
  const changed = new Set(at > 0 ? frames[at].values?.map((binding) => binding.name) : []);
  return [...state].map(([name, value]) => {
    const changes = (frames[at].changes ?? []).filter((change) => change.variable === name);
    return element("tr", changed.has(name) ? "changed" : "",
      element("th", "", name), element("td", "", value, ...changes.map(changeLine)));
  });
}

function play(host) {
  const data = host.querySelector("script");
  if (!data) return;
  const { title, notes, frames } = JSON.parse(data.textContent);
  host.replaceChildren(document.getElementById("player").content.cloneNode(true));
  host.append(...(notes ?? []).map((note) => element("p", "faint", note)));
  host.querySelector("h3").textContent = title;

  const steps = host.querySelector("select");
  steps.size = Math.min(Math.max(frames.length, 2), 20);
  for (const frame of frames) steps.append(new Option(frame.mark + " " + frame.action));
  const show = (wanted) => {
    const at = steps.selectedIndex = Math.min(Math.max(wanted, 0), frames.length - 1);
    host.querySelector(".step").replaceChildren(
      element("strong", "", frames[at].mark + " " + frames[at].action), " ", element("span", "faint", frames[at].source));
    host.querySelector("tbody").replaceChildren(...stateRows(frames, at));
  };
  steps.addEventListener("change", () => show(steps.selectedIndex));
  for (const button of host.querySelectorAll("button")) {
    button.addEventListener("click", () => show(steps.selectedIndex + Number(button.dataset.move)));
  }
  show(0);
}

// Traces are built when they come into view, since a suite may have thousands.
for (const host of document.querySelectorAll(".trace")) {
  const entry = host.closest("details");
  if (!entry || entry.open) play(host);
  else entry.addEventListener("toggle", () => play(host));
}

function openLinkedEntry() {
  const entry = document.getElementById(location.hash.slice(1));
  if (entry) entry.open = true;
}
addEventListener("hashchange", openLinkedEntry);
openLinkedEntry();
