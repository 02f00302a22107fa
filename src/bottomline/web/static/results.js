// The answer. The server draws it, escaped, from the same templates as the HTML report.

import { announce, byId, call, showError } from "./shared.js";

const PAGE = 30;
const results = byId("results");
let base, view, refreshing;

const post = (path, signal) => call(`${base}/${path}`, { ...view, unticked: [...view.unticked] }, signal);
const gist = () => [...byId("head").querySelectorAll("blockquote, h3, p.answer, .nothing")].map((part) => part.textContent).join(" ");

export function clearBrief() {
  refreshing?.abort();
  results.replaceChildren();
}

export async function showBrief(key, signal) {
  base = `/page/briefs/${key}`;
  view = { unticked: new Set(), sort: "strength", design: "", since: null, shown: PAGE };
  results.innerHTML = await (await post("view", signal)).text();
  announce("The answer is ready.");
  byId("asked").focus({ preventScroll: true });
  byId("asked").scrollIntoView();
}

/** Redraw, keeping the focused control where it is on the screen and open abstracts open. */
async function refresh() {
  refreshing?.abort();
  const { signal } = (refreshing = new AbortController());
  const fresh = new DOMParser().parseFromString(await (await post("view", signal)).text(), "text/html");
  const focused = document.activeElement.id;
  const top = byId(focused)?.getBoundingClientRect().top;
  const open = [...results.querySelectorAll(".abstract[open]")].map((details) => details.parentElement.id);
  for (const id of ["head", "plot", "list"]) byId(id).replaceWith(fresh.getElementById(id));
  for (const id of open) byId(id)?.querySelector(".abstract").setAttribute("open", "");
  if (byId(focused)) {
    byId(focused).focus({ preventScroll: true });
    scrollBy(0, byId(focused).getBoundingClientRect().top - top);
  }
}

async function jump(id) {
  if (!byId(id)) {
    // The study is filtered out, or further down than the list goes.
    const number = Number(id.match(/\d+/)[0]);
    Object.assign(view, { sort: "strength", design: "", since: null, shown: Math.max(view.shown, number) });
    [byId("sort").value, byId("design").value, byId("from").value] = ["strength", "", ""];
    await refresh();
  }
  byId(id).closest("details")?.setAttribute("open", "");
  byId(id).focus({ preventScroll: true });
  byId(id).scrollIntoView();
}

const buttons = {
  print: () => print(),
  async more() {
    const last = [...results.querySelectorAll(".study")].at(view.shown - 1).id;
    view.shown += PAGE;
    await refresh();
    byId(last).nextElementSibling?.focus();
  },
  async copy(button) {
    if (!navigator.clipboard) throw new Error("The browser allows copying only on localhost or HTTPS. Download plain text instead.");
    await navigator.clipboard.writeText(await (await post("citations")).text());
    announce("Copied.");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy with citations"), 2000);
  },
  async download() {
    const reply = await post(`report/${byId("format").value}`);
    const download = reply.headers.get("Content-Disposition")?.match(/"(.*)"/)[1] ?? "bottomline.json";
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

function on(type, handle) {
  results.addEventListener(type, (event) => handle(event).catch(showError), true); // "toggle" does not bubble
}

on("click", async (event) => {
  const citation = event.target.closest("a.cite");
  if (citation) {
    event.preventDefault();
    await jump(citation.hash.slice(1));
  } else {
    await buttons[event.target.id]?.(event.target);
  }
});

on("change", async ({ target }) => {
  if (target.type === "checkbox") {
    view.unticked[target.checked ? "delete" : "add"](target.value);
    await refresh();
    announce(`The bottom line is now: ${gist()}`);
  } else if (target.closest("#filters")) {
    Object.assign(view, { sort: byId("sort").value, design: byId("design").value, since: byId("from").value || null, shown: PAGE });
    await refresh();
    announce(`${results.querySelectorAll(".study").length} studies are listed.`);
  }
});

on("toggle", async ({ target }) => {
  if (target.matches(".why[open]") && !target.lastElementChild.innerHTML) {
    target.lastElementChild.innerHTML = await (await call(`${base}/why?id=${encodeURIComponent(target.dataset.id)}`)).text();
  }
});
