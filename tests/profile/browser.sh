#!/usr/bin/env bash
# The profile's page in a real browser. CHROMIUM names the browser if it is not on the PATH.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

here=$(cd "$(dirname "$0")" && pwd)

# inspect PAGE leaves what inspect.js sees of it in seen.json.
inspect() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update)
    [ "$(id -u)" -ne 0 ] || flags+=(--no-sandbox)
    { cat "$1" && echo '<script>' && cat "$here/inspect.js" && echo '</script>'; } >inspected.html
    succeeds "$browser" "${flags[@]}" --user-data-dir="$PWD/browser" --window-size=1280,900 \
        --dump-dom "file://$PWD/inspected.html"
    sed -n 's/.*data-seen="\([^"]*\)".*/\1/p' out | base64 --decode >seen.json
}

test_page_shows_figures_and_pictures_and_keeps_text_as_text() {
    browser=$(command -v "${CHROMIUM:-chromium}") || skip 'Chromium is not installed'
    local file="<img src=x> 'a'.c" comment='/* </td><script>document.title = "ran"</script> &amp;'
    {
        printf '\xEF\xBB\xBF'
        awk -v comment="$comment" '/vfloat turned/ { $0 = $0 " " comment " \351 */" }
            { printf "%s\r\n", $0 }' "$here/sample.c"
    } >"$file"
    SIMT_WORKERS=2 succeeds simt run --profile --html page.html "$file"
    inspect page.html

    expect_json seen.json '.title == "simt profile" and .scripts == 1 and .fetchers == 0
        and .overflows == false and (.launches | keys | length == 6)'
    jq -r '.launches.transpose | .file, .flagged[0].code' seen.json >text
    expect_text text "$file"
    expect_text text "LOAD(tile, x * 32 + y); $comment "$'\xEF\xBF\xBD */'
    expect_json seen.json '.launches.transpose | (.flagged | length == 1)
        and .flagged[0].line == "30" and .flagged[0].figures["bank conflicts"] == "63488"
        and .words == 32 and .banks == 1 and .sectors == 4 and .blocks > 0'
    expect_json seen.json '.launches.mandelbrot.replays == 3'
    expect_json seen.json '.launches.columns.sectors == 32 and .launches.copy.sectors == 5'
    # The reduction's first warp narrows to one lane, and comes back together after each step.
    expect_json seen.json '.launches.reduce.lanes == [32, 16, 32, 8, 32, 4, 32, 2, 32, 1, 32, 1]'
}

run_tests
