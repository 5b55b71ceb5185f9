// Plays the next moves of a script by taps on what is in sight, and returns the kind of each tap.
// It knows no revision. It takes the way that the page offers: a button for several moves, if there is one.
async (unplayed) => {
  const taps = [];
  let unproposed = 0; // The further taps of a player who chooses every discard by hand.
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (selector) => all(selector).find((each) => each.checkVisibility());
  const until = async (look) => {
    for (const limit = Date.now() + 20000; Date.now() < limit; await new Promise((go) => setTimeout(go, 4))) {
      const found = look();
      if (found) return found;
    }
    throw new Error(`No way to '${unplayed[0].move}' after ${taps}: ${look} ${document.getElementById("reply").innerText}`);
  };
  const tap = async (element, kind) => {
    await until(() => {
      element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      const box = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    });
    taps.push(kind);
    element.click();
  };
  const linesOf = (button) => button.value.trim().split("\n");
  const areSame = (one, other) => one.toSorted().join() === other.toSorted().join();
  const texts = (moves) => moves.map((each) => each.move);
  const discardsIn = (lines) => lines.filter((line) => /^(discard|choose) /.test(line)).length;
  const keysOf = (element) => (element ? [...(element.dataset.when ?? "").split(" "), ...keysOf(element.parentElement)] : []);

  // The control to tap next, so that the element comes into sight.
  const opener = (element) => {
    if (element.checkVisibility()) return null;
    const keys = keysOf(element);
    const unpicked = (pattern) => document.querySelector(`#board :is(#team, #route, #dock) [data-pick="${keys.find((key) => pattern.test(key))}"]:not(.token)[aria-pressed=false]`);
    const soldier = unpicked(/^s\d+$/);
    if (soldier) return [soldier, "select a Soldier"];
    const pick = unpicked(/^([ht]\d+|s\d+-\d+)$/);
    if (pick) return opener(pick) ?? [pick, "pick a foe or a card"];
    if (keys.includes("lay")) return [shown("[data-vacant]"), "pick a foe or a card"];
    const closer = shown("#dock [data-unpick]");
    if (closer) return [closer, "close a panel"];
    return [shown(keys.includes("kit") ? "#show-kit" : "#show-hand"), "pick a foe or a card"];
  };
  const reveal = async (element) => {
    for (let next; (next = opener(element)); ) await tap(...next);
  };
  const distance = (element) => {
    const hidden = keysOf(element).filter((key) => key === "lay" || document.querySelector(`[data-pick="${key}"][aria-pressed=false]`));
    return new Set(hidden).size;
  };

  const walk = async () => {
    const space = unplayed[0].move.split(" ")[2];
    const end = unplayed.findIndex(({ move, during }) => during !== "entering" && !(move.startsWith("move ") && move.endsWith(` ${space}`)));
    const bySoldier = (lines) => new Map(lines.join("\n").split(/\n(?=move )/).map((each) => [each.split(" ")[1], each.split("\n")]));
    const block = unplayed.slice(0, end < 0 ? undefined : end);
    const wanted = bySoldier(texts(block));
    const soldier = document.querySelector(".soldier[aria-pressed=true]").dataset.pick;
    const buttons = all(`[data-walk-to="${space}"]`);
    if (wanted.size < 2 || !buttons.length) return false;
    const button = buttons.find((each) => each.dataset.when === soldier) ?? buttons[0];
    await reveal(button);
    const change = async (control, kind = "change the team's walk") => {
      await tap(control, kind);
      await until(() => shown("#walk-proposal:not([aria-busy]) .walker"));
    };
    await change(button, "pick a foe or a card");
    const slug = (name) => name.toLowerCase().replace(/\W+/g, "-");
    const extra = () => all("[data-walker][aria-checked=true]").find((each) => !wanted.has(slug(each.dataset.walker)));
    while (extra()) await change(extra());
    const proposed = () => bySoldier(linesOf(document.getElementById("walk-on")));
    for (const name of proposed().keys()) {
      const lines = wanted.get(name);
      if (areSame(proposed().get(name) ?? [], lines)) unproposed += discardsIn(lines) && discardsIn(lines) + 1;
      for (let tries = 0; tries < 8 && !areSame(proposed().get(name) ?? [], lines); tries++) {
        const opens = all("[data-changes]").find((each) => slug(each.dataset.changes) === name);
        if (opens?.ariaExpanded === "false") await change(opens);
        const count = (among, fare) => among.filter((line) => line === fare.dataset.fare).length;
        const lacking = all("[data-fare][aria-pressed=false]").find((fare) => count(lines, fare) > count(proposed().get(name) ?? [], fare));
        if (lacking) await change(lacking);
      }
    }
    // If entering rolls dice, another order would be another game.
    const isInOrder = !block.some(({ rolls }) => rolls) || `${[...proposed().keys()]}` === `${[...wanted.keys()]}`;
    const isRight = isInOrder && areSame([...proposed().values()].flat(), [...wanted.values()].flat());
    if (isRight) await tap(document.getElementById("walk-on"), "play a move");
    return isRight;
  };

  const attack = async (button) => {
    const window = unplayed.slice(1, 1 + unplayed.slice(1).findIndex(({ during }) => during !== "attack"));
    const boosts = texts(window).filter((move) => move !== "pass");
    const weighed = (move) => until(() => all(".attack[data-on] [data-line]").find((each) => each.dataset.line.startsWith(move)));
    const foe = document.querySelector(`.foe[data-pick="${button.dataset.when}"]`);
    const odds = all("[data-shoots]").find((each) => each.dataset.shoots === button.value);
    const isOpen = foe.ariaPressed === "true";
    if (odds && !boosts.length && (odds.checkVisibility() ? !isOpen : !foe.querySelector(".foe-odds[data-on]"))) {
      await reveal(odds);
      if (foe.ariaPressed !== "true") return tap(odds, "play a move");
    }
    if (!boosts.length && !button.checkVisibility() && foe.querySelector(".foe-odds[data-on]") && "ready" in button.dataset) {
      if (foe.ariaPressed !== "true") await tap(foe, "pick a foe or a card");
      if (shown(".attack[data-on] [data-armed]")) await weighed("");
      const mate = all(".attack[data-on] .boosts [name=move]").find((each) => each.value === button.value);
      if (mate) return tap(mate, "play a move");
    }
    await reveal(button);
    if (!("armed" in button.dataset)) await tap(button, "choose a weapon or a boost");
    const line = [button.value];
    for (const boost of boosts) {
      const offers = [...(await weighed(line.join("\n"))).querySelectorAll("button:not([aria-pressed=true])")];
      line.push(boost);
      const offer = offers.find((each) => each.dataset.boost === boost || each.value === line.join("\n"));
      if (offer.value) return tap(offer, "play a move");
      await tap(offer, "choose a weapon or a boost");
    }
    await weighed(line.join("\n"));
    return tap(shown(".attack[data-on] [data-fire]"), "play a move");
  };

  if (!(unplayed[0].move.startsWith("move ") && !unplayed[0].during && (await walk()))) {
    const fits = (button) => {
      const lines = linesOf(button);
      const isInOrder = lines[0] === unplayed[0].move || discardsIn([lines[0], unplayed[0].move]) === 2;
      return isInOrder && areSame(lines, texts(unplayed.slice(0, lines.length)));
    };
    const buttons = all("#board button[name=move]:not(.boosts *, #team-walk *)").filter(fits);
    const [button] = buttons.sort((one, other) => linesOf(other).length - linesOf(one).length || distance(one) - distance(other));
    if (!button) throw new Error(`No button plays '${unplayed[0].move}'.`);
    // A script has no conditions, so it pays to be asked again after every roll that a card could answer.
    const ask = shown("#ask-again input:not(:checked)");
    if (ask) await tap(ask, "answer an attack ahead");
    if ("arm" in button.dataset) await attack(button);
    else {
      await reveal(button);
      await tap(button, unplayed[0].move === "pass" ? "pass" : discardsIn([unplayed[0].move]) ? "discard" : "play a move");
      const discards = discardsIn(linesOf(button));
      if (button.matches("#answer-proposed, .shortcut") && discards) unproposed += discards + button.matches(".shortcut");
    }
  }
  return { taps, unproposed };
};
