"""The four journeys, in a real browser."""

import re
import shutil
import subprocess
import sys

import docx
import pytest
from playwright.sync_api import expect, sync_playwright

from noteup.app.commands.demo import SAMPLE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def address(sample_index):
    command = [sys.executable, "-m", "noteup.app", "serve", sample_index, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://\S+", server.stderr.readline())[0]
        server.terminate()
        assert "Marsh" not in server.stderr.read()  # the draft's tenant


@pytest.fixture
def page(address):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page = browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"]).new_page()
        problems = []
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        yield page
        assert problems == []


def test_search(page):
    page.goto("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("landlord\n")
    chips = page.locator("#added .chip")
    expect(page.locator(".flag").first).to_contain_text("Overruled by Harlow v. Pike")
    first = chips.first.inner_text()
    chips.first.click()
    expect(chips.first).not_to_have_text(first)
    page.get_by_role("link", name="Court of Appeal of Thornmere").click()
    expect(page.locator(".hits .facts", has_text="Supreme")).to_have_count(0)
    page.locator(".years a").first.click()
    expect(page.get_by_role("status")).to_contain_text("1 case")
    for _ in range(3):
        page.go_back()
    expect(chips.first).to_have_text(first)


def test_case(page):
    page.goto('/?q="fit to live in" title:Harlow')
    page.get_by_role("link", name="Harlow v. Pike").click()
    page.wait_for_load_state()
    page.keyboard.press("n")
    expect(page.locator("#position")).to_contain_text("1 of")
    page.evaluate(
        "getSelection().selectAllChildren([...document.querySelectorAll('.hit')].find(hit => hit.closest('[data-number=\"4\"]')))"
    )
    page.get_by_role("button", name="Copy quotation").click()
    expect(page.locator("#copied")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "“fit to live in” Harlow v. Pike [1998] THSC 3 at [4]."
    page.locator("#judgment a", has_text="Aldous").first.click()
    expect(page.locator("h1")).to_have_text("Aldous v. Crane")
    expect(page.locator(".timeline .overruled")).to_have_count(1)


def test_draft(page, tmp_path):
    brief = docx.Document()
    for paragraph in [*(SAMPLE / "draft.txt").read_text("utf-8").split("\n\n"), "See Aldous v. Crane [1985] THSC 2."]:
        brief.add_paragraph(paragraph)
    brief.save(tmp_path / "brief.docx")
    page.goto("/draft")
    page.get_by_label("or choose a file").set_input_files(tmp_path / "brief.docx")
    expect(page.locator(".check.overruled")).to_contain_text("Aldous v. Crane")
    page.locator(".own", has_text="Third,").click()
    offer = page.locator(".offers:visible article").first
    expect(offer).to_contain_text("Osei v. Garrick")
    offer.get_by_role("checkbox").check()
    for name, read in [
        ("CSV", lambda path: path.read_text("utf-8")),
        ("DOCX", lambda path: docx.Document(path).paragraphs[1].text),
    ]:
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert "[2004] THSC 7" in read(download.value.path())
    page.wait_for_timeout(450)
    page.mouse.wheel(0, 5000)
    expect(page.locator(".pair").last).to_have_class(re.compile("current"))


def test_concepts(page):
    page.goto("/concepts")
    page.get_by_label("A word or phrase").fill("landlord")
    page.keyboard.press("Enter")
    page.locator("#related").get_by_role("link", name="tenant", exact=True).click()
    expect(page.get_by_role("searchbox")).to_have_value("tenant")
    expect(page.locator(".hits li").first).to_be_visible()
