// Keeps a page up to date. Every link and form also works without it.
const REFRESH_MS = 2000;
const TYPING_MS = 400;
const DAY_MS = 86_400_000;
const LOCALE = document.documentElement.lang.replace(/^en$/, "en-GB"); // the day first, and 24 hours
const FOCUSABLE = "a, button";

function localizeTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    const format = { hour: "2-digit", minute: "2-digit" };
    if (moment.toDateString() !== new Date().toDateString()) Object.assign(format, { day: "numeric", month: "short" });
    if (Math.abs(moment - Date.now()) > 180 * DAY_MS) format.year = "numeric";
    time.title = time.textContent;
    time.textContent = moment.toLocaleString(LOCALE, format);
  }
}

async function fetchPage(url, options = {}) {
  const answer = await fetch(url, { ...options, headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  localizeTimes(page);
  return { status: answer.status, page };
}

function replaceKeepingFocus(region, fresh) {
  const identity = (element) => `${element.getAttribute("href")} ${element.value}`;
  const focused = region.contains(document.activeElement) && document.activeElement;
  region.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const candidates = [...region.querySelectorAll(FOCUSABLE)];
  const same = candidates.filter((each) => identity(each) === identity(focused));
  const named = (among) => among.find((each) => each.textContent === focused.textContent);
  (named(same) ?? same[0] ?? named(candidates))?.focus({ preventScroll: true });
}

function isBeingUsed(region) {
  const selection = getSelection();
  return region.matches(":active") || (!selection.isCollapsed && selection.containsNode(region, true));
}

async function refresh(regions) {
  if (!document.hidden) {
    const { status, page } = await fetchPage(location.href).catch(() => ({}));
    if (status === 401) location.reload();
    document.getElementById("offline").hidden = status === 200;
    for (const region of status === 200 ? regions : []) {
      const fresh = page.getElementById(region.id);
      if (fresh.innerHTML !== region.innerHTML && !isBeingUsed(region)) replaceKeepingFocus(region, fresh);
    }
  }
  setTimeout(refresh, REFRESH_MS, regions);
}

function estimateWhileTyping(form) {
  const estimate = document.getElementById("estimate");
  const start = document.getElementById("start");
  let timer, latest;

  async function update() {
    const asked = (latest = Symbol());
    const size = (form.file.files[0]?.size ?? 0) + form.seeds.value.length;
    if (size > form.dataset.mostBytes) {
      estimate.textContent = form.dataset.tooLarge;
      start.disabled = true;
      return;
    }
    const { page } = await fetchPage("/submit/estimate", { method: "POST", body: new FormData(form) }).catch(() => ({}));
    if (asked !== latest) return;
    const fresh = page?.getElementById("estimate");
    estimate.replaceChildren(...(fresh?.childNodes ?? [form.dataset.noEstimate]));
    start.disabled = estimate.querySelector("[data-problem]") !== null;
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    start.disabled = false;
    if (form.checkValidity()) timer = setTimeout(update, TYPING_MS);
  });
  form.addEventListener("submit", (event) => {
    if (event.submitter === start) return;
    event.preventDefault(); // a new page would forget the chosen file
    update();
  });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

localizeTimes(document);
const regions = document.querySelectorAll("[data-live]");
if (regions.length) setTimeout(refresh, REFRESH_MS, regions);
document.querySelectorAll("form#submit").forEach(estimateWhileTyping);
