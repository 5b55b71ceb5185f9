// Makes one element like another in place, so that focus, scrolling and transitions outlive a new frame.

/**
 * Children are matched by id, and otherwise in order. An element with `data-keep` is the browser's own.
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  if (old.isEqualNode(fresh)) return;
  copyAttributes(old, fresh);
  if (old instanceof HTMLTemplateElement) old.innerHTML = fresh.innerHTML;
  else morphChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  const playerOpens = old instanceof HTMLDetailsElement || old instanceof HTMLDialogElement;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !(playerOpens && name === "open")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element && node.id ? `${node.nodeName}#${node.id}` : node.nodeName;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) {
    const alike = spare.get(keyOf(child));
    if (alike) alike.push(child);
    else spare.set(keyOf(child), [child]);
  }
  const pairs = [...fresh.childNodes].map((wanted) => ({ wanted, kept: spare.get(keyOf(wanted))?.shift() }));
  for (const unused of [...spare.values()].flat()) unused.remove();

  let place = old.firstChild;
  for (const { wanted, kept } of pairs) {
    // Text gives way, since moving an element would lose its focus and scrolling.
    while (kept instanceof Element && place && !(place instanceof Element)) {
      const text = place;
      place = text.nextSibling;
      text.remove();
    }
    if (kept && kept === place) place = kept.nextSibling;
    else old.insertBefore(kept ?? wanted, place);
    if (kept instanceof Element && wanted instanceof Element) morph(kept, wanted);
    else if (kept && kept.nodeValue !== wanted.nodeValue) kept.nodeValue = wanted.nodeValue;
  }
}
