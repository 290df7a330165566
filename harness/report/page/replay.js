"use strict";

// The replay. Its data is described in games/replays.py.
{
  const byId = (id) => document.getElementById(id);
  const run = JSON.parse(byId("games").textContent);
  const [replayer, deckInput, freshInput, note] = ["replayer", "deck", "fresh", "replay-note"].map(byId);
  const seats = [...replayer.querySelectorAll(".seat")];
  const names = run.players.map(([name]) => name);
  const [given, fresh] = [new Map(run.players), new Map(run.fresh)];
  const hasBets = run.pot !== null;
  const COSTLY = 0.05; // of a win, or of the bet

  // The controls only ever show this, so a browser that restores their values cannot mislead.
  let state = { deck: 1, fresh: false, round: 1, seated: names.slice(0, 2) };

  const number = (value) => value.toLocaleString("en");

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  const readHand = ([cards, total, actions, gain]) => ({ cards: cards.match(/10|./g) ?? [], total, actions, gain });
  const storedGames = (name) => (state.fresh ? fresh : given).get(name) ?? {};
  const decksOf = (name) => Object.keys(storedGames(name)).map(Number);

  // A game's steps are its rounds, and then any forfeit. Two steps differ where their keys do.
  function gameOf(name, deck) {
    if (!storedGames(name)[deck]) return null;
    const [rounds, score, forfeit, decisions, replies] = storedGames(name)[deck];
    const said = (round, decision) => replies.filter(([its, about]) => its === round && about === decision).map(([, , text]) => text);
    let [pot, won, lost] = [run.pot, 0, 0];
    const steps = rounds.map((stored, index) => {
      const [hands, croupier, result, bet, gain = 0, insurance, insuranceGain] = stored;
      [pot, won, lost] = [pot + gain, won + (result > 0), lost + (result < 0)];
      return {
        key: JSON.stringify(stored), hands: hands.map(readHand), croupier: readHand(croupier), result, bet, gain, insurance, insuranceGain, pot,
        tally: hasBets ? `${won} won, ${lost} lost` : `${won} : ${lost}`,
        decisions: (decisions ?? []).flatMap(([round, held, action, cost, best, values], at) => (round === index + 1 ? { held, action, cost, best, values, said: said(round, at) } : [])),
        said: said(index + 1, null),
      };
    });
    if (forfeit) steps.push({ key: forfeit, forfeit, pot: run.pot + score, hands: [], decisions: [], said: said(rounds.length + 1, null) });
    return { steps, score, forfeit, isValued: decisions !== null, isRuined: hasBets && pot < run.least_bet };
  }

  const gamesOn = (deck) => state.seated.map((name) => gameOf(name, deck));
  const longest = (games) => Math.max(1, ...games.map((game) => game?.steps.length ?? 0));

  // Each test takes the seated players' steps in one round, leaving out any game that is over.
  const tookAction = (action) => (steps) => steps.some((step) => step.hands.some((hand) => hand.actions?.includes(action)));
  const SOUGHT = {
    difference: ([one, other]) => other && one.key !== other.key,
    "costly mistake": (steps) => steps.some((step) => step.decisions.some(({ cost }) => cost >= COSTLY * (step.bet ?? 1))),
    split: tookAction("split"),
    double: tookAction("double"),
    surrender: tookAction("surrender"),
    insurance: (steps) => steps.some((step) => step.insurance),
    forfeit: (steps) => steps.some((step) => step.forfeit),
  };

  // Returns the first round after `after` that passes the test, or 0.
  function findRound(games, test, after = 0) {
    for (let index = after; index < longest(games); index++) {
      if (test(games.map((game) => game?.steps[index]).filter(Boolean))) return index + 1;
    }
    return 0;
  }

  function jump() {
    const sought = byId("sought").value;
    for (const deck of decksOf(state.seated[0]).filter((deck) => deck >= state.deck)) {
      const round = findRound(gamesOn(deck), SOUGHT[sought], deck === state.deck ? state.round : 0);
      if (round) return go({ deck, round });
    }
    const meaning = sought === "costly mistake" ? ` That is one that gave up ${COSTLY * 100}% of a ${hasBets ? "bet" : "win"}, on a deck whose costs are here.` : "";
    go({}, `This page has no later ${sought} for ${state.seated.join(" and ")}.${meaning}`);
  }

  // Lists deck numbers briefly, as in "1 to 100 and 357".
  function spans(decks) {
    const has = new Set(decks);
    const ends = decks.filter((deck) => !has.has(deck + 1));
    const parts = decks.filter((deck) => !has.has(deck - 1)).map((start, index) => (start === ends[index] ? number(start) : `${number(start)} to ${number(ends[index])}`));
    return new Intl.ListFormat("en-GB").format(parts);
  }

  function handLine(owner, { cards, total }, ...remarks) {
    const faces = cards.map((card) => element("span", "card", card));
    return element("div", "hand", element("span", "owner", owner), ...faces, element("b", total > 21 ? "bust" : "", total), ...remarks);
  }

  const change = (gain, even) => (gain ? `${gain > 0 ? "won" : "lost"} ${number(Math.abs(gain))}` : even);

  function playersHand(hand, index, hands) {
    if (!hand.actions) return handLine("Player", hand);
    const words = [hand.actions.join(", "), change(hand.gain, "pushed")].filter(Boolean).join(": ");
    return handLine(hands[1] ? `Hand ${index + 1}` : "Player", hand, element("span", "played", words));
  }

  const replyLine = (text) => element("div", "reply", text);

  function decisionLine({ held, action, cost, best, values, said }) {
    const price = cost ? `cost ${cost.toFixed(3)}, ${best} was better` : "no cost";
    const line = element("div", cost ? "decision costly" : "decision", `${held}: ${action} · ${price}`);
    const worth = Object.entries(values).sort(([, one], [, other]) => other - one).map(([each, value]) => `${each}\u00a0${value.toFixed(2)}`);
    if (worth.length) line.append(element("span", "values", worth.join(", ")));
    line.append(...said.map(replyLine));
    return line;
  }

  function stepItem(game, step, round, firstDifference) {
    const result = step.forfeit || step.result < 0 ? "lost" : step.result > 0 ? "won" : "";
    const item = element("li", result);
    item.style.gridRow = state.round - round + 1;
    if (step.forfeit) {
      item.append(`Forfeited: ${step.forfeit}. The deck scores ${number(game.score)}, the worst possible.`);
    } else {
      const outcome = hasBets ? `bet ${number(step.bet)}, ${change(step.gain, "even")}, pot ${number(step.pot)}` : result || "no winner";
      item.append(
        element("div", "outcome", `Round ${round}: ${outcome} `, element("span", "tally", `(${step.tally})`)),
        ...step.hands.map(playersHand),
        handLine("Croupier", step.croupier),
        step.insurance ? element("div", "", `Insurance of ${number(step.insurance)}: ${change(step.insuranceGain)}`) : "",
        ...step.decisions.map(decisionLine),
      );
    }
    item.append(...step.said.map(replyLine));
    if (round === firstDifference) item.prepend(element("span", "tag", "first difference"));
    return item;
  }

  // Fills the place of the rounds that only the other player reached.
  function endingItem({ steps, forfeit, isRuined }) {
    const why = forfeit ? `Forfeited: ${forfeit}` : isRuined ? `Ruined in round ${steps.length}, with too little left for a bet` : `Its deck ended after round ${steps.length}`;
    const item = element("li", "over", `${why}.`);
    item.style.gridRow = `1 / span ${state.round - steps.length}`;
    return item;
  }

  function summary({ steps, score, isValued, isRuined }) {
    const cost = steps.flatMap((step) => step.decisions).reduce((sum, { cost }) => sum + cost, 0);
    return `Score on this deck: ${number(score)}.${isRuined ? ` Ruined in round ${steps.length}.` : ""}${isValued ? ` Mistakes cost ${cost.toFixed(3)}.` : ""}`;
  }

  function drawSeat(seat, name, game, firstDifference) {
    const [menu, caption, list] = seat.children;
    menu.selectedIndex = names.indexOf(name);
    caption.textContent = game ? summary(game) : "";
    const items = game?.steps.slice(0, state.round).map((step, index) => stepItem(game, step, index + 1, firstDifference)) ?? [];
    if (game && items.length < state.round) items.push(endingItem(game));
    list.replaceChildren(...items.reverse()); // the latest round comes first, beside the buttons
  }

  function drawPot(games) {
    const gains = games.map((game) => [0, ...(game?.steps.map((step) => step.pot - run.pot) ?? [])]);
    const [low, high, rounds] = [Math.min(...gains.flat()), Math.max(...gains.flat()), longest(games)];
    const [x, y] = [(round) => (100 * round) / rounds, (gain) => 8 + (84 * (gain - low)) / (high - low || 1)];
    const tick = (value, side, place) => {
      const label = element("span", "", number(value));
      label.style[side] = `${place(value)}%`;
      return label;
    };
    const paths = gains.map((own, seat) => {
      const points = own.slice(0, state.round + 1).map((gain, round) => `${x(round)},${100 - y(gain)}`);
      return `<path class="line hue${seat + 1}" d="M${points.join(" ")}"/>`;
    });
    const plot = replayer.querySelector(".plot");
    plot.innerHTML = `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path class="zero" d="M0,${100 - y(0)}H100"/>${paths.join("")}</svg>`;
    const apart = [low, high].filter((gain) => Math.abs(y(gain) - y(0)) > 20);
    plot.append(...[0, ...apart].map((gain) => tick(gain, "bottom", y)));
    const ticks = [...new Set([0, rounds >> 1, rounds])].map((round) => tick(round, "left", x));
    ticks[0].prepend("round ");
    replayer.querySelector(".ticks").replaceChildren(...ticks);
  }

  function drawNote(games, warning) {
    const { deck, seated } = state;
    const lastDeck = state.fresh ? run.last_fresh_deck : run.last_deck;
    const exists = Number.isInteger(deck) && deck >= 1 && deck <= lastDeck;
    const [missing, isValued] = [seated[games.indexOf(null)], games.every((game) => game?.isValued)];
    let text = isValued ? `A cost is how much a decision gave up in expected ${run.metric}.` : "This page does not hold the cost of each decision on this deck.";
    if (missing !== undefined) {
      const kept = spans(decksOf(missing));
      text = `This page does not hold ${missing}'s game on ${state.fresh ? "fresh " : ""}deck ${number(deck)}${kept && `, only on ${/ /.test(kept) ? "decks" : "deck"} ${kept}`}.`;
    }
    note.firstChild.textContent = warning ?? (exists ? text : `Choose a deck from 1 to ${number(lastDeck)}.`);
    note.className = warning || missing !== undefined ? "note failed" : "quiet";
    note.querySelectorAll(".elsewhere").forEach((command, isFresh) => {
      command.hidden = Boolean(warning) || isValued || !exists || Boolean(isFresh) !== state.fresh;
      command.querySelector(".deck").textContent = deck;
    });
  }

  const moves = {
    back: () => state.round > 1 && { round: state.round - 1 },
    next: () => state.round < longest(gamesOn(state.deck)) && { round: state.round + 1 },
    end: () => moves.next() && { round: Infinity },
  };

  function draw(changes, warning) {
    state = { ...state, ...changes };
    const games = gamesOn(state.deck);
    state.round = Math.min(state.round, longest(games));
    if (Number(deckInput.value) !== state.deck) deckInput.value = state.deck;
    freshInput.checked = state.fresh;
    replayer.style.setProperty("--rounds", state.round);
    seats.forEach((seat, index) => drawSeat(seat, state.seated[index], games[index], findRound(games, SOUGHT.difference)));
    if (hasBets) drawPot(games);
    drawNote(games, warning);
    // A button that is really disabled drops the keyboard's focus.
    for (const id in moves) byId(id).setAttribute("aria-disabled", !moves[id]());
  }

  // Draws a new state and names it in the address, as in #deck=7&round=3&player=a&player=b.
  function go(changes, warning) {
    // The controls stick to the top of the window, so scrolling the newest round up to them leaves them in place.
    scrollBy(0, byId("stage").getBoundingClientRect().top - replayer.querySelector(".controls").getBoundingClientRect().top);
    draw(changes, warning);
    const address = new URLSearchParams({ deck: state.deck, round: state.round, ...(state.fresh && { fresh: 1 }) });
    for (const name of state.seated) address.append("player", name);
    history.replaceState(null, "", `#${address}`);
  }

  // Seats the players that a link names. A seat that is left over goes to the first one's rival.
  function seating(asked) {
    const found = asked.filter((name) => given.has(name));
    return found.length ? [...new Set([...found, ...run.rivals])].slice(0, seats.length) : state.seated;
  }

  function follow() {
    const asked = new URLSearchParams(location.hash.slice(1));
    if (asked.has("deck")) {
      const [players, round] = [asked.getAll("player"), asked.get("round")];
      state = { deck: Number(asked.get("deck")) || 0, fresh: asked.has("fresh") && fresh.size > 0, seated: seating(players) };
      const faultsRound = round === "fault" && gameOf(state.seated[0], state.deck)?.steps.length;
      const gone = players.find((name) => !given.has(name));
      go({ round: Math.max(1, faultsRound || Math.trunc(round) || 1) }, gone && `This page has no games of a player called “${gone}”, so it shows ${state.seated.join(" and ")}.`);
    } else if (asked.has("replay")) {
      go({});
    } else {
      return draw({});
    }
    replayer.focus({ preventScroll: true });
    replayer.scrollIntoView();
  }

  seats.forEach(({ firstElementChild: menu }, seat) => {
    menu.append(...names.map((name) => new Option(name)));
    menu.addEventListener("change", () => {
      // Choosing the other seat's player swaps the two.
      const [chosen, before] = [names[menu.selectedIndex], state.seated[seat]];
      go({ seated: state.seated.map((name) => (name === before ? chosen : name === chosen ? before : name)) });
    });
  });
  for (const id in moves) byId(id).addEventListener("click", () => moves[id]() && go(moves[id]()));
  byId("jump").addEventListener("click", jump);
  deckInput.addEventListener("input", () => go({ deck: Number(deckInput.value), round: 1 }));
  freshInput.addEventListener("change", () => {
    state.fresh = freshInput.checked;
    go({ deck: state.seated.flatMap(decksOf)[0] ?? 1, round: 1 });
  });
  // A link to the address that the page already has causes no event of its own.
  document.addEventListener("click", ({ target }) => target.hash === location.hash && follow());
  for (const event of ["pageshow", "hashchange"]) addEventListener(event, follow);
  draw({});
}
