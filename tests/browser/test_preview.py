"""An author edits a blank book, with its preview open."""

import re
import subprocess
import sys

from playwright.sync_api import expect

SLOW = {"timeout": 120_000}  # for a busy machine; the speed is in benchmarks/


def test_the_open_page_follows_each_save_and_nothing_is_published(
    browser, cli, tmp_path, monkeypatch
):
    book = tmp_path / "my böok"
    assert cli("init", book, "--blank").code == 0
    chapter, contents = book / "notebooks/sleep/drugs.py", book / "_toc.yml"
    chapter.with_name("other.py").write_text("# %% [markdown]\n# # Other\n\n# %%\nx = 1\n", "utf-8")

    def edit(path, old, new):
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def generated():
        return {p: p.read_bytes() for p in book.rglob("*") if p.suffix in (".json", ".ipynb")}

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    published, log = generated(), tmp_path / "log.txt"
    command = [sys.executable, "-m", "checkedplay", "preview", "--port", "0"]
    with (
        log.open("w") as err,
        subprocess.Popen(command, cwd=book, stdout=subprocess.PIPE, stderr=err, text=True) as run,
        browser.new_context() as context,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", run.stdout.readline())[0]
            page = context.new_page()
            page.goto(address + "notebooks/sleep/drugs.html")
            article, banner = page.locator("article"), page.locator("#draft")
            expect(banner).to_contain_text("Draft, not published. No drift and no errors.", **SLOW)

            edit(contents, "chapters:", "chapters:\n  - file: notebooks/sleep/other")
            expect(banner).to_contain_text("other.ipynb is missing", **SLOW)
            expect(banner).not_to_contain_text("Running", **SLOW)
            ran = log.read_text("utf-8").count("executed")

            edit(chapter, "On average", "In 77 words: on average {numref}`lost`")
            expect(article).to_contain_text("In 77 words", **SLOW)
            expect(banner).to_contain_text("drugs.py:7 the numeral 77 has no mark", **SLOW)
            expect(banner).to_contain_text("undefined label: 'lost'")
            edit(chapter, "In 77 words: on average {numref}`lost`", "On average")
            expect(banner).not_to_contain_text("To mend", **SLOW)

            article.locator("summary").first.click()
            edit(chapter, "gain > 0", "gain > 2")
            expect(article).to_contain_text("Of the 10 patients, 2 slept longer", **SLOW)
            expect(banner).to_contain_text("sleep.second-better: is false", **SLOW)
            expect(banner).to_contain_text("published 9, computed 2")
            conclusion = page.locator("[data-conclusion]")
            expect(conclusion).to_have_attribute("data-state", "false")
            conclusion.focus()
            expect(page.locator("#provenance-card")).to_contain_text("This conclusion is false")
            expect(article.locator("details[open]")).to_have_count(1)  # as it was before the save
            edit(chapter, "gain > 2", "gain > limit")
            expect(banner).to_contain_text("NameError", **SLOW)
            reruns = re.findall(r"executed \S+/(\w+)", log.read_text("utf-8"))[ran:]
            assert reruns == ["drugs", "drugs"]

            edit(contents, "chapters:", "chapters: [")
            expect(banner).to_contain_text("is not valid YAML", **SLOW)
        finally:
            run.terminate()
    assert "Traceback" not in log.read_text("utf-8")
    assert list(scratch.iterdir()) == []
    assert generated() == published
    assert not (book / "_build/html").exists()
