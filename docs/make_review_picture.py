"""Write docs/review.png: the review page, on the queue that the project's own pages give."""

import shutil
import socket
import tempfile
import threading
import tomllib
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from annotator import annotate
from annotator.review import Workspace
from annotator.review.web.app import create_app, server_on

ROOT = Path(__file__).resolve().parent.parent


def fill(folder: Path) -> None:
    with Workspace(folder) as workspace:
        annotate(ROOT / "result_pages" / "library.html", "book", workspace=workspace, source="library.html")
        for path in sorted((ROOT / "tests/data/pages").glob("*.toml")):
            for page in tomllib.loads(path.read_text("utf-8"))["page"]:
                if page["ontology"] == "book":
                    annotate(page["html"], "book", workspace=workspace, source=f"{page['name']}.html")


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 860})
        page.goto(f"{address}?kind=label")
        page.keyboard.press("y")
        expect(page.locator("#decided")).to_have_text("1")
        page.get_by_role("option", name="Shelf mark").click()
        page.screenshot(path=ROOT / "docs" / "review.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 0)) as listener:
        folder = Path(scratch, "catalogues")
        fill(folder)
        server = server_on(listener, create_app(folder, "librarian"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        photograph(f"http://127.0.0.1:{server.port}/")
        server.shutdown()


if __name__ == "__main__":
    main()
