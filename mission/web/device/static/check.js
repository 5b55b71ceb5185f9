// Starts the shell, or says why this browser cannot run it. An old browser must be able to read this file.

(() => {
  const shell = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace("check.js", "shell.js");

  /** @param {string} why */
  function refuse(why) {
    /** @type {HTMLElement} */ (document.getElementById("curtain-text")).textContent = why;
    /** @type {HTMLElement} */ (document.getElementById("curtain-bar")).hidden = true;
  }

  const isRecent =
    "DecompressionStream" in window &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color: color-mix(in srgb, red, red)");
  if (location.protocol === "file:") {
    refuse("Mission cannot run from a file. Put this folder on a web host, and open its address.");
  } else if (!isRecent) {
    refuse("This browser is too old for Mission. It needs Safari 16.4, Firefox 121 or Chrome 112, or a later one.");
  } else if (!window.isSecureContext) {
    refuse("Mission needs an address that begins with https, to keep your games and to work offline.");
  } else if (!("WebAssembly" in window && "locks" in navigator)) {
    refuse("This browser has turned off WebAssembly or Web Locks, which Mission needs. Lockdown Mode does that.");
  } else {
    const script = document.createElement("script");
    script.type = "module";
    script.src = shell;
    script.onerror = () => refuse("Mission did not arrive whole. Check the connection, and load this page again.");
    document.head.append(script);
  }
})();
