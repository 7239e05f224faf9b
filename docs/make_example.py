"""Write reports/example.html and its picture, docs/report.png."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from annotator import annotate
from annotator.export.report.render import report_html

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    report = ROOT / "reports" / "example.html"
    report.write_text(report_html(annotate(ROOT / "result_pages" / "bookshop.html")), "utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 1115})
        page.goto(report.as_uri())
        page.wait_for_timeout(1000)  # the sandboxed frame paints after the load event
        page.screenshot(path=ROOT / "docs" / "report.png")


if __name__ == "__main__":
    main()
