// Fills in a <link-box> from link_box.html. Its first row is what the QR code and the share sheet pass on.

import { linkTo } from "./address.js";
import { ask, hit, NO_ANSWER, parse } from "./requests.js";

const OWN_MACHINE = /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\])[:/]/;

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // A page on a home network is not secure, and so has no clipboard.
  }
}

class LinkBox extends HTMLElement {
  connectedCallback() {
    const [first, link] = [this.querySelector("input"), this.querySelector("[data-row=link] input")];
    if (!first || !(link instanceof HTMLInputElement)) return;
    const url = this.dataset.url ?? "";
    link.value = "whole" in this.dataset ? url : linkTo(url);
    this.querySelector("[data-sends]")?.toggleAttribute("hidden", !("share" in navigator));
    const shared = first === link ? { url: link.value } : { text: first.value };
    this.addEventListener("click", (event) => this.act(event, shared));
    if (this.querySelector("[data-row=code]") || !OWN_MACHINE.test(first.value)) this.drawQr(first.value);
  }

  /** @param {string} text */
  async drawQr(text) {
    const answer = await ask("/qr-code", { method: "POST", body: new URLSearchParams({ text }) }).catch(() => null);
    this.querySelector("[data-qr]")?.replaceChildren(answer?.html ? parse(answer.text) : (answer?.text ?? NO_ANSWER));
  }

  /**
   * @param {Event} event
   * @param {ShareData} shared
   */
  async act(event, shared) {
    const row = hit(event, "[data-row]");
    const field = row?.querySelector("input");
    if (field && hit(event, "[data-copies]")) {
      const kind = row?.getAttribute("data-row");
      const told = (await copy(field)) ? `The ${kind} is copied.` : `The ${kind} is selected, for you to copy.`;
      this.querySelector("[role=status]")?.replaceChildren(told);
    } else if (hit(event, "[data-sends]")) {
      await navigator.share({ title: this.dataset.title ?? "", ...shared }).catch(() => {}); // It was closed.
    } else field?.select();
  }
}

customElements.define("link-box", LinkBox);
