"""The page, in a real browser."""

import json
import shutil
from pathlib import Path

import pytest
from support import made_up
from support.commands import serving
from support.made_up import QUESTION
from support.replay import Replay

from bottomline.reports.formats import FORMATS

playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site():
    with (
        Replay() as replay,
        serving(BOTTOMLINE_PUBMED_URL=replay.address, BOTTOMLINE_EUROPEPMC_URL=replay.address) as address,
        playwright.sync_playwright() as driver,
    ):
        yield driver.chromium.launch(executable_path=CHROMIUM), address, replay


@pytest.fixture
def page(site):
    browser, address, _ = site
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(address) or faults.append(request.url),
        )
        page.goto(address)
        yield page
        assert not faults


@pytest.fixture
def example(page):
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".study")).to_have_count(4)
    return page


def ask(page, question=QUESTION):
    page.get_by_label("What is your clinical question?").fill(question)
    page.keyboard.press("Enter")


def upload(page, name, content):
    page.get_by_label("My files").check()
    page.set_input_files("#files", {"name": name, "mimeType": "text/plain", "buffer": content.encode()})


def test_pasting_and_markup_shown_as_text(page):
    page.get_by_label("Pasted text").check()
    expect(page.locator("#privacy")).to_contain_text("stay on this machine")
    page.fill("#pasted", made_up.ABSTRACT.replace("Zinc reduced", "Zinc <script>alert(1)</script> reduced"))
    ask(page)
    expect(page.locator(".sentences")).to_contain_text("Zinc <script>alert(1)</script> reduced cough")


def test_uploading(page):
    upload(page, "paper.pdf", "%PDF-1.7")
    expect(page.locator("#file-list")).to_contain_text("it is a PDF")
    upload(page, "export.ris", made_up.exports()["ris"])
    ask(page)
    expect(page.locator(".answer")).to_contain_text("Zinc reduced cough in children.")
    expect(page.locator(".aside")).to_contain_text("duplicate")


def test_searching_and_its_failure(page, site):
    expect(page.locator("#privacy")).to_contain_text("will leave this machine and go to PubMed")
    ask(page)
    expect(page.locator(".provenance")).to_contain_text("Therapy/Narrow[filter]")
    expect(page.locator(".study h3 a").first).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/101/")
    site[2].script = [(400, "")]
    ask(page, "Does honey reduce cough?")
    expect(page.get_by_role("alert")).to_contain_text("refused the request")
    expect(page.locator(".answer")).to_have_count(0)


def test_an_empty_question(page):
    ask(page, " ")
    expect(page.get_by_role("alert")).to_contain_text("Type a question first")


def test_a_citation_jumps_to_its_sentence_even_when_filtered_out(example):
    example.get_by_label("Show design").select_option("cohort")
    expect(example.locator(".study")).to_have_count(1)
    quote = example.locator("blockquote").first.inner_text()
    example.locator("blockquote a").first.click()
    expect(example.locator("mark:focus")).to_be_in_viewport()
    assert quote.startswith(example.locator("mark:focus").inner_text())


def test_sorting_filtering_and_why(example):
    example.get_by_label("Sort by").select_option("year")
    expect(example.locator(".study .number")).to_have_text(["2", "1", "3", "4"])
    example.get_by_label("Show from").select_option("2024")
    expect(example.locator(".study .number")).to_have_text(["2", "1"])
    example.get_by_text("Why these sentences").first.click()
    expect(example.locator(".scores .chosen")).to_have_count(3)


def test_unticking_changes_the_answer_and_the_exports(example):
    expect(example.locator("#head .retracted")).to_be_visible()
    for count, number in enumerate((1, 2), 1):
        example.locator(f"#tick{number}").focus()
        example.keyboard.press("Space")
        expect(example.locator(".left-out")).to_have_count(count)
    expect(example.locator("#tick2")).to_be_focused()
    expect(example.locator(".answer")).to_contain_text("No difference shown")
    example.get_by_role("button", name="Copy with citations").click()
    expect(example.locator("#status")).to_have_text("Copied.")
    assert "[3] [MADE UP] Fictamab in adults over 65" in example.evaluate("navigator.clipboard.readText()")
    saved = {}
    for name, format in FORMATS.items():
        example.get_by_label("Report format").select_option(name)
        with example.expect_download() as download:
            example.get_by_role("button", name="Download").click()
        assert download.value.suggested_filename == f"bottomline{format.suffixes[0]}"
        saved[name] = Path(download.value.path()).read_bytes()
    assert json.loads(saved["json"])["verdict"] == "no difference shown"


def test_three_thousand_records_are_drawn_a_page_at_a_time(page):
    rows = (made_up.trial("Zinc significantly reduced cough in children.", size) for size in range(100, 3100))
    upload(page, "many.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    ask(page)
    expect(page.locator("#studies-title")).to_have_text("3,000 studies")
    assert page.locator(".study").count() <= 33
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#s60")).to_be_attached()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1100), ("dark", 360)])
def test_accessibility(page, scheme, width):
    from axe_playwright_python.sync_playwright import Axe

    def serious():
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in Axe().run(page).response["violations"]
            if v["impact"] in ("serious", "critical")
        ]

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    assert not serious()
    page.get_by_role("button", name="Try an example").click()
    for text in ("Whole abstract", "Why these sentences"):
        page.get_by_text(text).first.click()
    expect(page.locator(".scores")).to_be_visible()
    assert not serious()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
