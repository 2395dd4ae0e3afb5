"""A program that stops advancing, as one did in Safari, ends with a message and the texts so far."""

from playwright.sync_api import expect

from tests.helpers.web_site import answer, start

# Once a text holds the word, the pattern that chooses the next call no longer sees who has answered.
FAULTY_ENGINE = """(word) => {
    const replace = String.prototype.replace;
    let broken = false;
    String.prototype.replace = function (pattern, replacement) {
        broken ||= this.includes(word);
        const chooses = broken && pattern.source?.includes("\\u2063>");
        return replace.call(chooses ? replace.call(this, /\\u2063(by|got)\\./g, "") : this, pattern, replacement);
    };
}"""


def test_from_the_start(site):
    site.context.add_init_script(f"({FAULTY_ENGINE})('')")
    page = site.tab()
    page.fill("#question", "Capital of Peru?")
    page.click("#start")
    expect(page.locator("#stalled")).to_be_visible()
    expect(page.locator("#stray-text")).to_contain_text("Capital of Peru?")


def test_in_mid_run(site):
    page = answer(start(site.tab(), mode="synthesis"), "Lima.")
    page.evaluate(FAULTY_ENGINE, "Cusco")
    expect(answer(page, "Cusco.").locator("#stalled")).to_be_visible()
    expect(page.locator("#stray-text .prose")).to_have_text(["Capital of Peru?", "Lima.", "Cusco."])
