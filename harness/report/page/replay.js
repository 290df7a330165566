"use strict";

// Each player's name, with a line for each deck in the form that games.py describes.
const players = JSON.parse(document.getElementById("games").textContent);
const [deck, back, next, end] = ["deck", "back", "next", "end"].map((id) => document.getElementById(id));
const seats = [...document.querySelectorAll(".seat")];
const RESULTS = { W: "won", L: "lost", N: "no winner" };
const BET_RESULTS = { ...RESULTS, N: "tied" };
let shown = 1; // how many rounds

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function hand(owner, cards, total) {
  const faces = [...cards].map((card) => element("span", "card", card === "T" ? "10" : card));
  const sum = element("b", total > 21 ? "bust" : "", total);
  return element("div", "hand", element("span", "owner", owner), ...faces, sum);
}

// A list item for each round, and one for a forfeit.
function steps(game) {
  const [played, forfeit] = game.split("!");
  const score = { W: 0, L: 0, N: 0 };
  let pot = Number(deck.dataset.pot);
  const items = played.split("/").filter(Boolean).map((round, index) => {
    const [mine, myTotal, theirs, theirTotal, result, bet] = round.split(" ");
    score[result] += 1;
    pot += { W: 1, L: -1, N: 0 }[result] * bet;
    const outcome = bet ? `bet ${bet}, ${BET_RESULTS[result]}, pot ${pot}` : RESULTS[result];
    const heading = `Round ${index + 1}: ${outcome} (${score.W} : ${score.L})`;
    const hands = [hand("Player", mine, myTotal), hand("Croupier", theirs, theirTotal)];
    return element("li", result, element("div", "result", heading), ...hands);
  });
  return forfeit ? [...items, element("li", "L", `Forfeited: ${forfeit}`)] : items;
}

function draw() {
  const number = Math.min(Math.max(Math.trunc(deck.value) || 1, 1), deck.max);
  const games = seats.map((seat) => steps(players[seat.firstChild.selectedIndex][1][number - 1]));
  const longest = Math.max(...games.map((game) => game.length));
  shown = Math.min(shown, Math.max(longest, 1));
  // The latest round comes first, so that it is always beside the buttons.
  seats.forEach((seat, index) => seat.lastChild.replaceChildren(...games[index].slice(0, shown).reverse()));
  back.disabled = shown <= 1;
  next.disabled = end.disabled = shown >= longest;
}

function show(rounds) {
  shown = rounds;
  draw();
}

seats.forEach(({ firstChild: menu }, index) => {
  menu.append(...players.map(([name]) => new Option(name)));
  menu.selectedIndex = index;
  menu.addEventListener("change", draw);
});
deck.addEventListener("input", () => show(1));
back.addEventListener("click", () => show(shown - 1));
next.addEventListener("click", () => show(shown + 1));
end.addEventListener("click", () => show(Infinity));
draw();
