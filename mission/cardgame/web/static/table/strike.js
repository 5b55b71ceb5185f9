// An attack, seen and heard: a shot for each die, and then what it did. With reduced motion it is only heard.

import { byId } from "/static/web/requests.js";
import { shake, showOnce, still } from "./motion.js";
import { all, first, piece } from "./selection.js";
import { sound } from "./sound.js";

const BETWEEN_SHOTS_MS = 85;
const FLIGHT_MS = 150;
const MOST_SHOTS = 5;
/** @type {Record<string, string>} By the tone of the roll. */
const RESULTS = { good: "kill", mixed: "suppress", bad: "wound", plain: "miss" };

/** @typedef {{ x: number, y: number }} Point */

/**
 * The middle of a piece, or the nearest edge of the battlefield if it is scrolled out of sight.
 * @param {Element | null} element
 * @returns {Point | undefined}
 */
function middle(element) {
  if (!element) return undefined;
  const [box, field] = [element.getBoundingClientRect(), byId("battlefield").getBoundingClientRect()];
  return { x: box.x + box.width / 2, y: Math.min(Math.max(box.y + box.height / 2, field.top), field.bottom) };
}

/**
 * @param {string} className
 * @param {Point} point
 */
function spark(className, { x, y }) {
  const element = document.createElement("div");
  element.className = className;
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return element;
}

/**
 * A die that misses flies wide.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} hits
 * @param {number} number
 */
function shoot(from, to, hits, number) {
  const [across, down, delay] = [to.x - from.x, to.y - from.y, number * BETWEEN_SHOTS_MS];
  const tracer = spark("tracer", from);
  const stray = (number % 2 ? 1 : -1) * (hits ? 0.02 * number : 0.22);
  tracer.style.width = `${Math.hypot(across, down) * (hits ? 1 : 1.3)}px`;
  tracer.style.rotate = `${Math.atan2(down, across) + stray}rad`;
  showOnce(tracer, { scale: ["0 1", "1 1", "1 1"], opacity: [1, 1, 0] }, { duration: 2 * FLIGHT_MS, delay });
  showOnce(spark("flash", from), { scale: [0.3, 0.7], opacity: [1, 0] }, { duration: 130, delay });
}

/** @param {HTMLElement} beat */
export function strike(beat) {
  const { event, actor, target } = beat.dataset;
  if (event === "TimerMoved") sound("tick");
  if (!["Attacked", "HostileRolled", "Struck"].includes(event ?? "")) return;
  const dice = all(".d10", beat).slice(0, MOST_SHOTS);
  const result = RESULTS[first(".roll", beat)?.dataset.tone ?? "mixed"] ?? "miss";
  const delay = Math.max(0, dice.length - 1) * BETWEEN_SHOTS_MS + FLIGHT_MS;
  for (const number of dice.keys()) sound("shot", number * BETWEEN_SHOTS_MS);
  sound(result, delay);

  const [from, to] = [middle(piece(actor)), middle(piece(target))];
  if (still.matches || !from || !to) return;
  for (const [number, die] of dice.entries()) shoot(from, to, die.matches(".succeeds"), number);
  if (result === "miss") return;
  shake(piece(target), delay);
  showOnce(spark(`flash ${result}`, to), { scale: [0.4, 2.2], opacity: [1, 0.9, 0] }, { duration: 420, delay });
  if (result === "suppress") return;
  byId("ground").animate({ translate: ["0 0", "0 5px", "-3px -3px", "2px 1px", "0 0"] }, { duration: 240, delay });
}
