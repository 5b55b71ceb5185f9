// Does what a browser does for pages: it follows links, sends forms, and keeps the history.
// Each page gets a new frame, because a frame's own history breaks Back after a reload.

import { byId, fieldsOf } from "/static/web/requests.js";
import { APP, fragmentOf, linkTo, present, resolve, VERSION } from "./addresses.js";
import { answerScript, download, send } from "./requests.js";

/**
 * @typedef {object} Page
 * @property {string} id Every entry of the history that this page made has its id.
 * @property {HTMLIFrameElement} frame
 * @property {AbortController} left
 */

export class Navigation {
  /** @type {Page | undefined} */
  page;
  #opening = new AbortController();
  /** @type {Map<string, number>} How far each page was scrolled when it was left. */
  #scrolls = new Map();

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {{ opened(view: Document): void, downloaded(url: URL): void, failed(error: unknown): void }} shell
   */
  constructor(engine, shell) {
    this.engine = engine;
    this.shell = shell;
    addEventListener("popstate", () => {
      if (!this.page) return;
      if (history.state?.page !== this.page.id) return this.visit(present(), {}, true);
      this.#opening.abort();
      this.page.frame.contentWindow?.dispatchEvent(new PopStateEvent("popstate"));
    });
  }

  /**
   * @param {URL} url
   * @param {RequestInit} [options]
   * @param {boolean} [isInHistory] The history stands at this address already, after Back or a reload.
   */
  async visit(url, options = {}, isInHistory = false) {
    this.#opening.abort();
    this.#opening = new AbortController();
    const { signal } = this.#opening;
    byId("frames").setAttribute("aria-busy", "true");
    try {
      const reply = await send(this.engine, url, options, signal);
      if (signal.aborted) return;
      if (download(reply)) {
        this.shell.downloaded(url);
        if (isInHistory) await this.visit(resolve("/"), {}, false);
        return;
      }
      // A form that is answered with a page has no address to come back to, so it keeps that of its own page.
      const isAnswer = options.method === "POST" && reply.address === url.href.slice(APP.length);
      const address = isAnswer ? present() : resolve(reply.address);
      const entry = (isInHistory && history.state) || { page: crypto.randomUUID(), state: null };
      const isNew = !isInHistory && address.href !== present().href;
      history[isNew ? "pushState" : "replaceState"](entry, "", fragmentOf(address));
      await this.#show(entry.page, new TextDecoder().decode(reply.body));
    } catch (error) {
      if (!signal.aborted) this.shell.failed(error);
    } finally {
      if (this.#opening.signal === signal) byId("frames").removeAttribute("aria-busy");
    }
  }

  close() {
    this.#opening.abort();
    this.page?.left.abort();
    this.page = undefined;
    for (const frame of document.querySelectorAll("iframe")) frame.remove();
  }

  /**
   * The last page stays in sight until the new one has loaded behind it.
   * @param {string} id
   * @param {string} html
   */
  async #show(id, html) {
    const [last, frame] = [this.page, document.createElement("iframe")];
    const page = { id, frame, left: new AbortController() };
    if (last) this.#scrolls.set(last.id, last.frame.contentWindow?.scrollY ?? 0);
    last?.left.abort();
    last?.frame.classList.add("left");
    this.page = page;
    await new Promise((onload) => {
      /** @param {Window} view See frame.js. */
      const fill = (view) => {
        this.#adopt(view, page);
        return html;
      };
      byId("frames").append(Object.assign(frame, { fill, onload, src: `${VERSION}frame.html` }));
    });
    const view = frame.contentDocument;
    if (this.page !== page || !view) return;
    for (const each of document.querySelectorAll("iframe")) if (each !== frame) each.remove();
    document.title = view.title;
    frame.title = view.title;
    frame.className = "shown";
    frame.contentWindow?.focus();
    this.shell.opened(view);
    if (this.#scrolls.has(id)) frame.contentWindow?.scrollTo(0, this.#scrolls.get(id) ?? 0);
    else scrollToFragment(view, present());
  }

  /**
   * Gives the page its stand-ins for the network and the history (see address.js), and catches its links and forms.
   * @param {Window} view
   * @param {Page} page
   */
  #adopt(view, page) {
    /** @param {"pushState" | "replaceState"} how */
    const write =
      (how) =>
      (/** @type {unknown} */ state, /** @type {string} */ _, url = present().href) => {
        if (this.page === page) history[how]({ page: page.id, state }, "", fragmentOf(resolve(url)));
      };
    const shell = {
      linkTo,
      fetch: (/** @type {string} */ url, options = {}) =>
        answerScript(this.engine, resolve(url), options, page.left.signal),
      location: {
        get href() {
          return present().href;
        },
        assign: (/** @type {string} */ url) => this.visit(resolve(url)),
      },
      history: {
        get state() {
          return history.state?.state ?? null;
        },
        pushState: write("pushState"),
        replaceState: write("replaceState"),
        back: () => history.back(),
      },
    };
    Object.assign(view, { shell });
    view.addEventListener("click", (event) => this.#follow(event));
    view.addEventListener("submit", (event) => this.#submit(event));
  }

  /** @param {MouseEvent} event */
  #follow(event) {
    const link = /** @type {Element} */ (event.target).closest?.("a[href]");
    const href = link?.getAttribute("href") ?? "";
    const wantsTab = (event.ctrlKey || event.metaKey || event.shiftKey) && href.startsWith("../");
    if (!link || event.defaultPrevented || wantsTab || /^(blob|data):/.test(href)) return;
    event.preventDefault();
    const url = resolve(href);
    if (url.origin !== APP) open(url, "_blank", "noopener");
    else if (href.startsWith("#")) scrollToFragment(link.ownerDocument, url);
    else this.visit(url);
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    /** @param {string} name */
    const setting = (name) => event.submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const [url, method] = [resolve(setting("action")), setting("method").toUpperCase()];
    if (event.defaultPrevented || method === "DIALOG") return;
    event.preventDefault();
    const fields = fieldsOf(form, event.submitter);
    if (method !== "POST") url.search = `${fields}`;
    this.visit(url, method === "POST" ? { method, body: fields } : {});
  }
}

/**
 * @param {Document} view
 * @param {URL} url
 */
function scrollToFragment(view, url) {
  const target = view.getElementById(url.hash.slice(1));
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
}
