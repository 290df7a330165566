"use strict";

// Sorting and searching the leaderboards.
{
  const firstText = (cell) => cell.firstChild?.textContent.trim() ?? "";

  // Spells a name for searching: "Łukasz_Ng" is "lukasz ng". Ł, ø and the like carry no separate
  // accent to strip, so they are matched to plain letters as a dictionary would sort them.
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  const LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe"];
  const plain = (text) =>
    text.normalize("NFKD").toUpperCase().toLowerCase().replace(/\p{M}/gu, "").replace(/[\p{P}\s]/gu, " ")
      .replace(/(?![a-z])\p{Script=Latin}/gu, (letter) => LETTERS.find((each) => !compare(each, letter)) ?? letter);

  // Cells with no figure come last, whichever way the rest are sorted.
  const comparer = (heading, sign) => (one, other) => {
    const texts = [one, other].map((row) => firstText(row.cells[heading.cellIndex]));
    if (heading.matches(".name")) return sign * texts[0].localeCompare(texts[1], undefined, { numeric: true });
    const [first, second] = texts.map((text) => parseFloat(text.replace(/[,<]/g, "")));
    return isNaN(first) - isNaN(second) || sign * (first - second) || 0;
  };

  for (const table of document.querySelectorAll(".board")) {
    const headings = [...table.tHead.rows[0].cells];
    const rows = [...table.tBodies[0].rows];
    headings[0].setAttribute("aria-sort", "ascending");
    for (const heading of headings) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const before = heading.getAttribute("aria-sort");
        const ascending = before ? before === "descending" : heading.matches(".rank, .name, .shortfall");
        headings.forEach((each) => each.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
        table.tBodies[0].append(...[...rows].sort(comparer(heading, ascending ? 1 : -1)));
      });
    }
  }

  const search = document.getElementById("search");
  if (search) {
    search.hidden = false;
    search.addEventListener("input", () => {
      const rows = [...document.querySelectorAll(".board tbody tr")];
      const words = plain(search.value).split(" ");
      for (const row of rows) {
        const name = plain(firstText(row.querySelector(".name"))).replaceAll(" ", "");
        row.hidden = !words.every((word) => name.includes(word));
      }
      document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
    });
  }
}

// A link to a player who is not on the page says so.
{
  const note = Object.assign(document.createElement("p"), { id: "no-player", className: "note failed", hidden: true });
  document.querySelector("main").prepend(note);
  for (const event of ["pageshow", "hashchange"]) {
    addEventListener(event, () => {
      note.hidden = !location.hash.startsWith("#player=") || document.querySelector(":target") !== null;
      if (note.hidden) return;
      note.textContent = `This page has no section for a player called “${new URLSearchParams(location.hash.slice(1)).get("player")}”.`;
      note.scrollIntoView();
    });
  }
}

// The commands take the run's folder from the page's own address, so they are right after a move.
if (location.protocol === "file:" && location.pathname.endsWith("/report.html")) {
  for (const folder of document.querySelectorAll(".show .folder")) {
    const { host, pathname } = new URL(folder.textContent, location);
    const path = decodeURIComponent(pathname).replace(/(.)\/$/, "$1");
    const onWindows = host ? `//${host}${path}` : path.match(/^\/([a-z]:.*)/i)?.[1];
    folder.textContent = onWindows ? quotedForWindows(onWindows.replaceAll("/", "\\")) : quotedForPosix(path);
    folder.closest(".show").querySelector(".where").remove();
  }
}

function quotedForPosix(path) {
  return /^[\w./+-]+$/.test(path) ? path : `'${path.replaceAll("'", `'"'"'`)}'`;
}

// Both cmd and PowerShell read double quotes, but PowerShell expands $ and ` within them.
function quotedForWindows(path) {
  return /[$`“-„]/.test(path) ? `'${path.replace(/['‘-‛]/g, "$&$&")}'` : `"${path}"`;
}
