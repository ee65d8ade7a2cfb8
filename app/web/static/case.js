// Stepping through the hits, and copying a quotation with its pin citation.
const judgment = document.getElementById("judgment");
const hits = [...judgment.querySelectorAll(".hit")];
let current = -1;

function step(by) {
  if (!hits.length) return;
  hits[current]?.classList.remove("current");
  current = current < 0 && by < 0 ? hits.length - 1 : (current + by + hits.length) % hits.length;
  hits[current].classList.add("current");
  hits[current].scrollIntoView({ block: "center" });
  document.getElementById("position").textContent = `${current + 1} of ${hits.length}`;
}

function chosenRange() {
  const selection = getSelection();
  if (!selection.isCollapsed && judgment.contains(selection.anchorNode)) return selection.getRangeAt(0);
  if (current < 0) return null;
  const range = new Range();
  range.selectNodeContents(hits[current].closest(".text"));
  return range;
}

function pinOf(range, paragraph) {
  const { citation } = judgment.dataset;
  const stars = [...judgment.querySelectorAll(".star")];
  const firstPage = Number(citation.match(/\d+$/));
  // Star pages that do not follow on from the citation's first page are another report's.
  const offset = stars.length ? stars[0].dataset.page - firstPage : -1;
  if (citation.startsWith("[") && paragraph?.dataset.number) return ` at [${paragraph.dataset.number}]`;
  if (offset < 0 || offset > 60) return paragraph?.dataset.number ? `, ¶ ${paragraph.dataset.number}` : "";
  const pageAt = (sides) => stars.findLast((star) => sides.includes(range.comparePoint(star, 0)))?.dataset.page ?? firstPage;
  return `, ${[...new Set([pageAt([-1]), pageAt([-1, 0])].map(String))].join("-")}`;
}

function quotationOf(range) {
  const words = range.cloneContents();
  words.querySelectorAll(".star").forEach((star) => star.remove());
  const node = range.startContainer;
  const paragraph = (node instanceof Element ? node : node.parentElement).closest(".text");
  const { cite, citation } = judgment.dataset;
  const part = ["dissent", "concurrence", "headnote", "counsel"].find((each) => each === paragraph?.dataset.part);
  const pinAt = citation ? cite.indexOf(citation) + citation.length : cite.length;
  const cited = cite.slice(0, pinAt) + pinOf(range, paragraph) + cite.slice(pinAt);
  return `“${words.textContent.replace(/\s+/g, " ").trim()}” ${cited}${part ? ` (${part})` : ""}.`;
}

async function copyQuotation() {
  const range = chosenRange();
  const status = document.getElementById("copied");
  if (!range) return void (status.textContent = "Select some words first.");
  try {
    await navigator.clipboard.writeText(quotationOf(range));
    status.textContent = "Copied with its citation.";
  } catch {
    prompt("Copy this:", quotationOf(range)); // browsers keep the clipboard from plain HTTP off loopback
  }
}

document.getElementById("next")?.addEventListener("click", () => step(1));
document.getElementById("previous")?.addEventListener("click", () => step(-1));
document.getElementById("copy").addEventListener("click", copyQuotation);
addEventListener("keydown", (event) => {
  const by = { n: 1, p: -1 }[event.key];
  if (by && !event.ctrlKey && !event.metaKey && !event.altKey) step(by);
});
