// The precedents on the right follow the paragraph in view; a case is ticked wherever it appears.
const pairs = [...document.querySelectorAll(".pair")];
const boxes = [...document.querySelectorAll("input[name=case]")];
let chosenAt = -Infinity;

function show(pair) {
  pairs.forEach((each) => each.classList.toggle("current", each === pair));
}

function countTicks() {
  const count = new Set(boxes.filter((box) => box.checked).map((box) => box.value)).size;
  document.getElementById("ticked").textContent = count;
  document.querySelectorAll("button[name=format]").forEach((button) => (button.disabled = !count));
}

for (const pair of pairs) {
  pair.addEventListener("focusin", () => {
    chosenAt = performance.now(); // focusing may scroll, which must not choose another
    show(pair);
  });
}
addEventListener("scroll", () => {
  if (performance.now() - chosenAt < 400) return;
  show(pairs.find((pair) => pair.getBoundingClientRect().bottom > Math.min(130 + scrollY, innerHeight * 0.3)) ?? pairs.at(-1));
});
addEventListener("change", ({ target }) => {
  boxes.filter((box) => box.value === target.value).forEach((box) => (box.checked = target.checked));
  countTicks();
});
show(pairs.find((pair) => pair.querySelector(".offers article")) ?? pairs[0]);
countTicks();
