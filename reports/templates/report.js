"use strict";
const entries = [...document.querySelectorAll(".entry")];
const folds = entries.filter((entry) => entry.matches("details"));
const tiles = [...document.querySelectorAll(".tile")];
const tools = document.querySelector(".tools");
const [search, toggle, shown] = tools.children;

// A name matches whatever its capitals, accents and kind of apostrophe.
const plain = (text) => text.normalize("NFD").replace(/[\p{M}'\u2019]/gu, "").toLowerCase();
const names = entries.map((entry) => plain(entry.querySelector("h2").textContent));
const pressed = (tile) => tile.getAttribute("aria-pressed") === "true";

function filter() {
  const kinds = tiles.filter(pressed).map((tile) => tile.value);
  const words = plain(search.value).split(/\s+/);
  entries.forEach((entry, index) => {
    const wanted = !kinds.length || kinds.includes(entry.dataset.kind);
    entry.hidden = !(wanted && words.every((word) => names[index].includes(word)));
  });
  const count = entries.filter((entry) => !entry.hidden).length;
  shown.value = count < entries.length ? `Showing ${count} of ${entries.length}.` : "";
}

const allOpen = () => folds.every((fold) => fold.open);
const nameToggle = () => (toggle.textContent = allOpen() ? "Close all" : "Open all");

for (const tile of tiles) {
  tile.addEventListener("click", () => {
    tile.setAttribute("aria-pressed", !pressed(tile));
    filter();
  });
}
search.addEventListener("input", filter);
toggle.addEventListener("click", () => {
  const open = !allOpen();
  folds.forEach((fold) => (fold.open = open));
});
document.addEventListener("toggle", nameToggle, true);

// Paper cannot be unfolded.
let closed = [];
addEventListener("beforeprint", () => {
  closed = folds.filter((fold) => !fold.open);
  closed.forEach((fold) => (fold.open = true));
});
addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)));

nameToggle();
tools.hidden = entries.length < 2;
