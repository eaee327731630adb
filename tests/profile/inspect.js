// Describes the profile's page as the browser laid it out, for browser.sh to judge.
const all = (root, selector) => [...root.querySelectorAll(selector)];
const drawn = (root, selector) =>
    all(root, selector).filter((element) => element.getBoundingClientRect().width > 0);

function describeRow(row) {
    const headings = row.closest("table").rows[0].cells;
    const figures = [...row.cells].map((cell, i) => [headings[i].innerText, cell.innerText]);
    return {
        line: row.cells[0].innerText,
        code: row.cells[1].textContent,
        figures: Object.fromEntries(figures.slice(2)),
    };
}

function describeLaunch(section) {
    const words = drawn(section, ".banks .word");
    const lanes = drawn(section, ".stretch").map((stretch) => Number(stretch.dataset.lanes));
    return {
        file: section.querySelector(".file").textContent,
        flagged: all(section, ".flagged").map(describeRow),
        lanes: lanes.filter((count, i) => count !== lanes[i - 1]),
        words: words.length,
        banks: new Set(words.map((word) => word.getBoundingClientRect().left)).size,
        sectors: drawn(section, ".sector").length,
        blocks: drawn(section, ".timeline .block").length,
        replays: drawn(section, "figure.replay svg").length,
    };
}

const seen = {
    title: document.title,
    scripts: document.scripts.length,
    fetchers: all(document, "[src], [href]:not([href^='#'], [href^='data:'])").length,
    overflows: all(document, "html, section").some((box) => box.scrollWidth > box.clientWidth),
    launches: Object.fromEntries(
        all(document, "section[id]").map((section) => [
            section.querySelector(".kernel").textContent,
            describeLaunch(section),
        ]),
    ),
};
document.body.dataset.seen = btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(seen))));
