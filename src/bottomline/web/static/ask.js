// The form: a question, and where its abstracts come from.

import { announce, byId, call, working } from "./shared.js";
import { clearBrief, showBrief } from "./results.js";

const form = byId("ask");
const services = { pubmed: "PubMed", europepmc: "Europe PMC" };
const uploads = new Map(); // a file's line in the list -> its records
let reading = Promise.resolve();
let asking;
let holdsExample = false;

const source = () => form.elements.source.value;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function chooseSource(name = source()) {
  form.elements.source.value = name;
  byId("files-panel").hidden = name !== "files";
  byId("paste-panel").hidden = name !== "paste";
  byId("search-panel").hidden = name === "files" || name === "paste";
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  byId("privacy").classList.toggle("leaves", name in services);
  byId("privacy").textContent =
    name in services
      ? `Words from your question will leave this machine and go to ${services[name]}. Leave out anything that identifies a patient.`
      : `Your question and abstracts ${isLocal ? "stay on this machine" : "go only to this server"}.`;
}

async function upload(file, name) {
  const body = new FormData();
  body.append("file", file, name);
  return (await call("/v1/upload", body)).json();
}

function listUpload(name, records, warnings) {
  const list = byId("file-list");
  const item = list.appendChild(document.createElement("li"));
  uploads.set(item, records);
  const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove", ariaLabel: `Remove ${name}` });
  remove.addEventListener("click", () => {
    uploads.delete(item);
    item.remove();
    byId("files").focus();
  });
  const shown = warnings.length > 3 ? [...warnings.slice(0, 3), `And ${warnings.length - 3} more.`] : warnings;
  item.append(`${name}: ${counted(records.length, "record")}`, remove);
  item.append(...shown.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

function clearUploads() {
  uploads.clear();
  byId("file-list").replaceChildren();
  holdsExample = false;
}

function addFiles(files) {
  chooseSource("files");
  if (holdsExample) clearUploads(); // made-up studies must never mix with real ones
  for (const file of [...files]) {
    reading = reading.then(() =>
      working(`Reading ${file.name}…`, async () => {
        const { records, warnings } = await upload(file, file.name).catch((error) => ({ records: [], warnings: [error.message] }));
        listUpload(file.name, records, warnings);
      }),
    );
  }
}

async function givenRecords() {
  if (source() === "paste") {
    if (!byId("pasted").value.trim()) throw new Error("Paste at least one abstract.");
    return (await upload(new Blob([byId("pasted").value]), "The pasted text")).records;
  }
  await reading;
  const records = [...uploads.values()].flat();
  if (!records.length) throw new Error("Choose at least one export file that has records.");
  return records;
}

function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const isSearch = !byId("search-panel").hidden;
  return working(isSearch ? `Searching ${services[source()] ?? "the library"} and reading the abstracts…` : "Reading…", async () => {
    const request = { question: byId("question").value.trim() };
    if (!request.question) {
      byId("question").focus();
      throw new Error("Type a question first, such as “Does zinc shorten the common cold?”");
    }
    clearBrief(); // an old answer must never stand under a new question
    if (isSearch) {
      const [since, limit, query] = ["since", "limit", "query"].map((id) => byId(id).value.trim() || null);
      if (!byId("since").validity.valid) throw new Error("Give the year in four digits, such as 2015.");
      Object.assign(request, { source: source(), since, limit, query });
    } else {
      request.records = await givenRecords();
      announce(`Reading ${counted(request.records.length, "record")}…`);
    }
    const { key } = await (await call("/page/briefs", request, signal)).json();
    await showBrief(key, signal);
    byId("welcome").hidden = true;
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
form.addEventListener("change", (event) => event.target.name === "source" && chooseSource());
byId("files").addEventListener("change", (event) => {
  addFiles(event.target.files);
  event.target.value = "";
});
byId("example").addEventListener("click", () =>
  working("Loading the example…", async () => {
    const { question, records } = await (await call("/page/example")).json();
    byId("question").value = question;
    chooseSource("files");
    clearUploads();
    listUpload("Made-up example", records, []);
    holdsExample = true;
    await ask();
  }),
);
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "dragover") chooseSource("files");
    if (type === "drop") addFiles(event.dataTransfer.files);
  });
}
chooseSource();
