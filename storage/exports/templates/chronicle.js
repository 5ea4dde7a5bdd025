"use strict";
const root = document.documentElement;
const [search, jump, brief, theme, found] = ["search", "jump", "brief", "theme", "found"].map((id) => document.getElementById(id));
const all = (selector) => [...document.querySelectorAll(selector)];
const MOST_HIGHLIGHTS = 2000;
search.hidden = jump.hidden = brief.hidden = theme.hidden = false;

theme.addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

function abridge(on) {
  brief.setAttribute("aria-pressed", root.classList.toggle("brief", on));
}
brief.addEventListener("click", () => {
  const place = jump.value;
  abridge(!root.classList.contains("brief"));
  show(place === "top" ? document.querySelector(".day").id : place);
});

// A map that is wider than the screen opens where the party stands.
const sheet = document.querySelector(".sheet");
sheet.scrollLeft = sheet.querySelector(".here").getBoundingClientRect().x - innerWidth / 2;

// Without case or accents, and of the same length, so that a match can be found in the page again.
const fold = (text) =>
  text.replace(/[\u00c0-\u04ff\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD")[0]).replace(/[‘’]/g, "'").toLowerCase();

let lines;
function filter() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  lines ??= all(".line").map((line) => [line, fold(line.textContent)]);
  const hits = new Set(lines.filter(([, text]) => words.every((word) => text.includes(word))).map(([line]) => line));
  for (const [line] of lines) line.classList.toggle("missed", !hits.has(line));
  for (const part of all(".scene, .day")) part.classList.toggle("missed", !part.querySelector(".line:not(.missed)"));
  root.classList.toggle("searching", words.length > 0);
  const count = hits.size === 1 ? "One passage" : `${hits.size.toLocaleString("en")} passages`;
  found.textContent = !words.length ? "" : hits.size ? `${count}. Choose one to read on from there.` : "Nothing in the story matches.";
  if (window.Highlight) CSS.highlights.set("found", new Highlight(...ranges(words.length ? hits : [], words)));
}

function ranges(hits, words) {
  const marked = [];
  for (const line of hits) {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (marked.length < MOST_HIGHLIGHTS && walker.nextNode()) {
      const node = walker.currentNode, text = fold(node.data);
      for (const word of words) {
        for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
          marked.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length }));
        }
      }
    }
  }
  return marked;
}

function show(id) {
  if (search.value) {
    search.value = "";
    filter();
  }
  location.hash = id;
  document.getElementById(id)?.scrollIntoView();
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    filter();
    scrollTo(0, 0);
  }, 150);
});
jump.addEventListener("change", () => show(jump.value));
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]")?.getAttribute("href").slice(1);
  const passage = target.closest(".gist") ? target.closest(".scene") : search.value && target.closest(".line");
  const id = link ?? (getSelection().isCollapsed && passage?.id);
  if (!id) return;
  if (!link || document.getElementById(id)?.matches(".line")) abridge(false);
  show(id);
});

const reading = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    jump.value = target.id || "top";
    document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
    const link = document.querySelector(`nav a[href="#${target.id}"]`);
    link?.setAttribute("aria-current", "true");
    link?.scrollIntoView({ block: "nearest" });
  }
}, { rootMargin: "-30% 0px -69% 0px" });
all(".front, .day").forEach((part) => reading.observe(part));
