"""A plain file host with the site under a sub-path, and the site's pages as a player meets them."""

import base64
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.web.browsing import settled
from tests.web.clicking import next_frame

PATH = "/games/mission/"
SHOWN = "#frames:not([aria-busy]) iframe.shown"
BLANK = '<link rel="icon" href="data:,">'
QUICK_PLAY = "localStorage.pace ??= 'Instant'; localStorage.lessons ??= 'all'"

DATABASE = f"""await new Promise((resolve) => {{
  const opening = indexedDB.open("mission {PATH}", 1);
  opening.onupgradeneeded = () => ["files", "notes"].forEach((name) => opening.result.createObjectStore(name));
  opening.onsuccess = () => resolve(opening.result);
}})"""
READ_STORAGE = f"""async () => {{
  const files = ({DATABASE}).transaction("files").objectStore("files");
  const [paths, contents] = [files.getAllKeys(), files.getAll()];
  await new Promise((resolve) => (files.transaction.oncomplete = resolve));
  return Object.fromEntries(paths.result.map((path, at) => [path, contents.result[at].bytes.toBase64()]));
}}"""
WRITE_STORAGE = f"""async ([given, changes]) => {{
  const files = ({DATABASE}).transaction(["files", "notes"], "readwrite").objectStore("files");
  files.transaction.objectStore("notes").put(changes, "changes");
  files.clear();
  for (const [path, data, time] of given) files.put({{ bytes: Uint8Array.fromBase64(data), time }}, path);
  await new Promise((resolve) => (files.transaction.oncomplete = resolve));
}}"""


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        return super().translate_path(path.removeprefix(PATH[:-1]) if path.startswith(PATH) else "/outside/the/site")

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    path = PATH
    request_queue_size = 64

    def __init__(self, folder, port=0, handler=Files):
        super().__init__(("127.0.0.1", port), partial(handler, directory=folder))
        self.folder, self.asked, self.origin = folder, [], f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PATH
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, *_):
        """A browser that closes drops its connections."""

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


class Framed:
    """Stands in for Playwright's page, and passes what concerns the content on to the frame that is shown."""

    FINDERS = ("locator", "get_by_role", "get_by_text", "get_by_label", "get_by_placeholder")
    ACTIONS = (
        *("click", "dblclick", "hover", "tap", "focus", "fill", "press", "check", "select_option", "set_input_files"),
        *("inner_text", "input_value", "get_attribute"),
    )

    def __init__(self, shell):
        self.shell, self.content = shell, shell.frame_locator(SHOWN)

    def __getattr__(self, name):
        if name in self.FINDERS:
            return getattr(self.content, name)
        if name in self.ACTIONS:
            return lambda selector, *args, **more: getattr(self.locator(selector).first, name)(*args, **more)
        if name in ("evaluate", "wait_for_function", "is_visible"):
            return getattr(self.shell.wait_for_selector(SHOWN).content_frame(), name)
        return getattr(self.shell, name)

    def wait_for_selector(self, selector, **more):
        self.locator(selector).first.wait_for(**more)

    @property
    def address(self):
        """The app's own address, such as /games/ID."""
        return self.shell.evaluate("location.hash").removeprefix("#")


def begin(page):
    page.get_by_role("button", name="Begin").click()
    settled(page)


def type_line(page, line):
    with next_frame(page):
        page.fill("#line", line)
        page.press("#line", "Enter")


def go_offline(page, host):
    page.get_by_text("Mission works offline").wait_for()
    host.stop()


def stored_files(page):
    """The files in the device's storage, by their paths in the home folder."""
    return {path: base64.b64decode(data) for path, data in page.shell.evaluate(READ_STORAGE).items()}


def store_files(shell, host, files, changes=0):
    """Replaces what the device has stored, in the layout of its format 1. Mission is closed meanwhile."""
    shell.route(blank := host.url + "blank", lambda route: route.fulfill(content_type="text/html", body=BLANK), times=1)
    shell.goto(blank)
    given = [(path, base64.b64encode(data).decode(), time) for path, (data, time) in files.items()]
    shell.evaluate(WRITE_STORAGE, [given, changes])


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".lock", ".cards"))
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime * 1000) for path in paths}


def open_site(context, url):
    shell = context.new_page()
    shell.add_init_script(QUICK_PLAY)
    shell.goto(url)
    shell.wait_for_selector(SHOWN)
    return Framed(shell)
