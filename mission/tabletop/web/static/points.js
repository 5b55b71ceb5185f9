// Points on the map: under the pointer, on the table, and as a ghost of the piece that would go there.
import { byId } from "/static/web/requests.js";

const SNAP = 45; // In the map's own units, of which it is 1000 wide.

/** @typedef {{ x: number, y: number }} Point */

export const map = /** @type {SVGSVGElement} */ (document.querySelector("#map"));
const scale = Number(map.dataset.scale);
const { width, height } = map.viewBox.baseVal;

/**
 * @param {Point} one
 * @param {Point} other
 */
export function between(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function under(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());
  return { x: Math.min(width, Math.max(0, x)), y: Math.min(height, Math.max(0, y)) };
}

/**
 * As a move gives it.
 * @param {Point} point
 */
export function inWords(point) {
  return [(point.x - width / 2) / scale, (height / 2 - point.y) / scale].map((n) => Number(n.toFixed(2))).join(" ");
}

/**
 * As far toward a point as a reach allows, less what rounding could add.
 * @param {Point} start
 * @param {Point} wanted
 * @param {number} reach In the table's measure.
 */
export function within(start, wanted, reach) {
  const share = Math.min(1, (reach * scale - 0.1 - 0.01 * scale) / between(start, wanted));
  return { x: start.x + (wanted.x - start.x) * share, y: start.y + (wanted.y - start.y) * share };
}

/**
 * The nearest of the sites that the server has drawn. A point far from all of them stays, to be refused with a reason.
 * @param {Point} wanted
 */
export function snapped(wanted) {
  /** @type {[number, number, number][]} */
  const runs = JSON.parse(byId("sites").querySelector("[data-runs]")?.getAttribute("data-runs") ?? "[]");
  const sites = runs.map(([y, west, east]) => ({
    x: width / 2 + scale * Math.min(east, Math.max(west, Math.round((wanted.x - width / 2) / scale))),
    y: height / 2 - scale * y,
  }));
  const [nearest] = sites.sort((one, other) => between(one, wanted) - between(other, wanted));
  return nearest && between(nearest, wanted) <= SNAP ? nearest : wanted;
}

/**
 * @param {Point | null} end Null hides it.
 * @param {Point | null} [start] Given for a move, whose length is then shown.
 */
export function showGhost(end, start = null) {
  const ghost = byId("ghost");
  const [line, , label] = ghost.children;
  ghost.classList.toggle("on", end !== null);
  if (!end || !line || !label) return;
  ghost.setAttribute("transform", `translate(${end.x} ${end.y})`);
  line.setAttribute("d", start ? `M0 0L${start.x - end.x} ${start.y - end.y}` : "");
  label.textContent = start ? (between(start, end) / scale).toFixed(1) : "";
}
