// Conveniences on top of plain links and forms, each asked for by a data- attribute. The server makes all the HTML.
"use strict";

const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const NO_ANSWER = "The app does not answer. If it was stopped, run semgraph app again and open its link.";
let latestSwap = 0;
let awaited = null;
let isSending = false;
let isLoading = false;

function wait(message) {
  root.classList.toggle("busy", Boolean(message));
  root.classList.remove("stuck");
  document.querySelector(".waiting span").textContent = message || "";
}

function complain() {
  wait(NO_ANSWER);
  root.classList.add("stuck");
}

function fold(page) {
  if (matchMedia("(max-width: 560px)").matches) all(".fold", page).forEach((each) => (each.open = false));
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  const address = new URL(response.url);
  address.searchParams.delete("said");
  return [parse(await response.text()), address];
}

// data-swap: show the answer in place, keeping the focus and the scroll. "replace" and "keep" add no history.
async function swap(url, how, { options, message, focus } = {}) {
  if (!options && url === awaited) return; // Enter in a field both changes it and submits its form
  const turn = ++latestSwap;
  awaited = url;
  wait(message || "Working…");
  isSending = Boolean(options);
  try {
    const [page, address] = await fetchPage(url, options);
    if (turn !== latestSwap) return;
    if (!page.querySelector("main")) return location.reload();
    const active = document.activeElement;
    fold(page);
    for (const old of all("details[id][open]:not(.popover)")) page.getElementById(old.id)?.setAttribute("open", "");
    for (const old of all("[data-load]")) page.getElementById(old.id)?.replaceChildren(...old.childNodes);
    if (how !== "keep") history[how === "replace" || address.href === location.href ? "replaceState" : "pushState"](null, "", address);
    document.title = page.title;
    document.querySelector("main").replaceWith(page.querySelector("main"));
    const focused = document.getElementById(focus || active.id) || document.querySelector("main");
    focused.focus({ preventScroll: true });
    if (focused.selectionStart != null) focused.selectionStart = focused.value.length;
    document.querySelector(".notice.bad[role=alert]:not([hidden])")?.scrollIntoView({ block: "center" });
    wait();
    loadParts();
  } catch {
    complain();
  } finally {
    if (turn === latestSwap) [isSending, awaited] = [false, null];
  }
}

// data-load: fill an element from the one with its id at another address. Quick changes share a request.
async function loadParts() {
  if (isLoading) return;
  const main = document.querySelector("main");
  isLoading = true;
  await Promise.all(all("[data-load]").map(async ({ id, dataset }) => {
    document.getElementById(id).ariaBusy = "true";
    const [page] = await fetchPage(dataset.load);
    const [part, active] = [document.getElementById(id), document.activeElement.id];
    part?.replaceChildren(...((page.getElementById(id) || page.getElementById("error"))?.childNodes ?? []));
    if (part && main.isConnected) part.ariaBusy = "false";
    if (active) document.getElementById(active)?.focus({ preventScroll: true });
  })).catch(complain);
  isLoading = false;
  if (!main.isConnected) loadParts();
}

// data-poll: keep an element up to date, and load the page anew once it no longer has it.
async function poll() {
  const old = document.querySelector("[data-poll]");
  if (!old) return;
  try {
    const response = await fetch(location.href, { redirect: "manual" });
    const fresh = parse(await response.text()).getElementById(old.id);
    const isLeaving = root.matches(".busy:not(.stuck)"); // a reload would cancel the page that the user asked for
    if (!fresh && !isLeaving) return location.reload();
    if (fresh && !fresh.isEqualNode(old)) old.replaceWith(fresh);
    if (root.classList.contains("stuck")) wait();
  } catch {
    complain();
  }
  setTimeout(poll, 500);
}

document.addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter;
  if (!("swap" in form.dataset) || button?.hasAttribute("data-leave")) return wait(form.dataset.waiting || "Working…");
  event.preventDefault();
  send(form, button);
});

function send(form, button) {
  if (isSending) return; // a key that was pressed before the next document showed is no answer to it
  const values = new URLSearchParams([...new FormData(form, button)].filter(([, value]) => value !== ""));
  const [action, message] = [form.getAttribute("action"), form.dataset.waiting];
  if (form.getAttribute("method") === "post") swap(action, form.dataset.swap, { options: { method: "POST", body: values }, message });
  else swap(`${action}?${values}`, form.dataset.swap, { message });
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href], [data-copy], [data-png]");
  for (const open of all(".popover[open]")) open.open = open.contains(event.target);
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const { swap: how, copy, png, then } = target.dataset;
  if (copy) navigator.clipboard.writeText(document.getElementById(copy).textContent).then(() => (target.textContent = "Copied"));
  else if (png) savePng(png, target.value).catch(complain);
  else if (how !== undefined) {
    event.preventDefault();
    swap(target.href, how, { focus: then || target.id });
  } else if (!target.matches("[download], [target], [href^='#']")) wait("Working…");
});

// data-submit: a control that takes effect as soon as it changes. A date that is being typed waits until it is left.
document.addEventListener("change", ({ target }) => {
  if (!("submit" in target.dataset) || target.dataset.typing) return;
  if (target.type === "file") target.files.length && upload(target.form, filesChosen(target));
  else send(target.form);
});
document.addEventListener("focusout", ({ target }) => {
  if (target.dataset?.typing && target.value !== target.defaultValue) send(target.form);
  delete target.dataset?.typing;
});
document.addEventListener("input", ({ target }) => target.id === "q" && all("[data-until-typing]").forEach((each) => each.remove()));
document.addEventListener("toggle", ({ target }) => target.matches(".popover[open]") && target.querySelector("[type=text]").select(), true);

// data-key: a key that presses or focuses an element. data-roving: the arrow keys move between its links.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.type === "date" && /^\d$/.test(key)) target.dataset.typing = "yes";
  if (key === "Escape") all(".popover[open] summary").forEach((summary) => (summary.click(), summary.focus()));
  if (target.matches("select, input:not([type=radio], [type=checkbox])")) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && target.closest("[data-roving]")) {
    const links = all("a", target.closest("[data-roving]")), next = links[links.indexOf(target) + step] || target;
    [target.tabIndex, next.tabIndex] = [-1, 0];
    return next.focus();
  }
  const keyed = all("[data-key]").find((each) => each.dataset.key.toLowerCase() === key.toLowerCase());
  if (!keyed || event.repeat) return;
  event.preventDefault();
  if (keyed.matches("input")) keyed.select();
  else keyed.click();
});

function upload(form, files) {
  const { megabytes = Infinity, files: most = Infinity } = form.dataset;
  const bytes = files.reduce((sum, file) => sum + file.size + 500, 0); // each also has a header
  const fault = bytes > megabytes * 1e6 ? `That is over the limit of ${megabytes} MB.` : files.length > most ? `That is over the limit of ${most} files.` : "";
  if (fault) {
    Object.assign(form.querySelector("[role=alert]"), { hidden: false, textContent: `${fault} Add less at a time, or use the command semgraph ingest.` });
    return form.reset();
  }
  const chosen = new DataTransfer();
  files.forEach((file) => chosen.items.add(file));
  form.reset();
  form.querySelector("[type=file]").files = chosen.files;
  form.requestSubmit();
}

// A file of a folder is sent under its path. The server passes over hidden ones, so they need not count or travel.
const withPath = (file, path) => new File([file], path);
const isHidden = (name) => /^(\.|~\$)/.test(name);

function filesChosen(input) {
  const paths = [...input.files].map((file) => [file, file.webkitRelativePath || file.name]);
  return paths.filter(([, path]) => !path.split("/").slice(1).some(isHidden)).map(([file, path]) => withPath(file, path));
}

async function filesIn(entry) {
  if (entry.isFile) return [withPath(await new Promise((resolve, reject) => entry.file(resolve, reject)), entry.fullPath.slice(1))];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const inner of batch.filter(({ name }) => !isHidden(name))) files.push(...(await filesIn(inner)));
  }
  return files;
}

// data-drop: a form that takes the files and folders that are dropped anywhere on the page.
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, async (event) => {
    const form = document.querySelector("[data-drop]");
    if (!form) return;
    event.preventDefault();
    form.classList.toggle("over", kind === "dragover");
    if (kind !== "drop") return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
    if (items.length) upload(form, (await Promise.all(found)).flat());
  });
}

async function savePng(url, name) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL("image/png"), download: name }).click();
}

addEventListener("popstate", () => location.hash !== "#main" && location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (location.search.includes("said=")) {
  const address = new URL(location.href);
  address.searchParams.delete("said");
  history.replaceState(null, "", address);
}
root.classList.add("with-script");
fold(document);
const firstHit = document.querySelector(".text .hit, .text mark");
if (firstHit?.getBoundingClientRect().bottom > innerHeight) firstHit.scrollIntoView({ block: "center" });
loadParts();
setTimeout(poll, 300);
