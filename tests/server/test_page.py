"""The page, in the system's Chrome or Chromium at a phone's size."""

import contextlib
import shutil
import time

import pytest
from serving import PATIENCE

from trickbit import duel, records

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

# Chrome comes first, since on Ubuntu the others are a snap, whose downloads cannot be read.
BROWSERS = ("google-chrome", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

ACTING = "[data-acting=true]"
MARKUP = "<img src=x onerror=a()>"

# Plays on by tapping, from within the page: a round trip for each tap would take minutes.
AUTOPLAY = """() => {
    const tap = () => document.querySelector("[data-acting=true] .card.legal")?.click();
    new MutationObserver(tap).observe(document.body, { childList: true, subtree: true });
    tap();
}"""

# It presses the main button whenever that is on, and otherwise picks one more card.
AUTOPLAY_PIQUET = AUTOPLAY.replace(
    'document.querySelector("[data-acting=true] .card.legal")',
    """(document.querySelector("[data-acting=true] .actions .primary[aria-disabled=false]") ??
        document.querySelector("[data-acting=true] .card.legal[aria-pressed=false]"))""",
)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser of its own. It may raise no error and call no other host."""
    faults = []

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(request.url)

    def visit(fragment="", locale="en"):
        size = {"width": 360, "height": 640}
        context = browser.new_context(viewport=size, locale=locale, reduced_motion="reduce")
        page = contexts.enter_context(context).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", note_request)
        page.goto(f"{server.url}/#{fragment}")
        return page

    with contextlib.ExitStack() as contexts:
        yield visit
    assert faults == []


def hand(page):
    return page.locator(".own .card").evaluate_all("all => all.map((c) => c.dataset.card)")


def tap_twice(page, card):
    """One quick double tap, on the corner that an overlapped card shows."""
    page.locator(f'.own [data-card="{card}"]').dblclick(position={"x": 16, "y": 24})


def at_version(page, version):
    page.wait_for_selector(f'[data-version="{version}"]')


def play_to_the_end(server, token, pages, script=AUTOPLAY):
    """It may take any time, as long as the match moves on."""
    for page in pages:
        page.evaluate(script)
    version = None
    while not (state := server.api.state(token))["view"]["is_over"]:
        if state["version"] != version:
            version, deadline = state["version"], time.monotonic() + PATIENCE
        assert time.monotonic() < deadline, [page.inner_text("body") for page in pages]
        pages[0].wait_for_timeout(500)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == 360


def download_record(page):
    with page.expect_download() as download:
        page.click("[data-key=record]")
    return records.load(download.value.path())


def test_two_people_play_a_kozel_match_through_a_killed_server(server, visit):
    ann = visit()
    ann.get_by_label("Seat 1: name").fill(MARKUP)
    ann.get_by_label("Seat 2: who plays").select_option(label="Person")
    ann.get_by_label("Penalties that lose").select_option("6")
    ann.get_by_label("Preset").select_option(label="Shoha 32")
    ann.get_by_text("Re-deal options").click()
    ann.get_by_label("Deal again for some hands").check()
    ann.get_by_label("Fewer points than").select_option("15")
    assert fits(ann)
    ann.get_by_role("button", name="Deal the cards").dblclick()
    expect(ann.get_by_label("Link", exact=True)).to_have_count(2)
    tokens = [link.input_value().rpartition("/")[2] for link in ann.get_by_label("Link").all()]
    ann.get_by_role("link", name="Sit here").first.click()
    pages = [ann, visit(f"seat/{tokens[1]}", "ru")]
    expect(pages[1].locator(".name").last).to_have_text(MARKUP)

    def play_a_card():
        state = server.api.wait(tokens[0], lambda state: state["view"]["turn"] not in (2, 3))
        if (turn := state["view"]["turn"]) is None:  # two early catches can end a match
            return
        page, state = pages[turn], server.api.state(tokens[turn])
        page.wait_for_selector(f'{ACTING}[data-version="{state["version"]}"]')
        assert hand(page) == state["view"]["hand"]
        marked = page.locator(".legal").evaluate_all("all => all.map((c) => c.dataset.card)")
        assert set(marked) == set(state["view"]["legal"])
        assert fits(page)
        tap_twice(page, marked[0])
        server.api.wait(tokens[0], lambda now: now["version"] > state["version"])

    for _ in range(3):
        play_a_card()
    server.kill()
    expect(ann.locator("#alert:not(:empty), .final")).to_be_visible()
    server.start()
    for _ in range(2):
        play_a_card()
    ann.reload()
    play_a_card()
    play_to_the_end(server, tokens[0], pages)
    verdicts = [page.locator(".final").inner_text() for page in pages]

    record = download_record(ann)
    match = record.replay()
    assert record.players[0] == MARKUP
    assert (record.rules.ranks, record.rules.redeal.min_points) == ("689TJQKA", 15)
    assert verdicts == [["You won!", "Вы проиграли."], ["You lost.", "Вы выиграли!"]][match.winner]
    totals = ["{} : {}".format(*result.totals) for result in match.results]
    assert ann.locator(".scores b").all_inner_texts() == totals
    assert pages[1].locator("img").count() == 0
    ann.get_by_role("button", name="Review").first.click()
    expect(ann.get_by_role("dialog").locator("dd .chip")).to_have_count(32)


def test_a_duel_match_by_keyboard_shows_replies_and_the_payout(server, visit):
    page = visit()
    page.get_by_role("radio", name="Duel").check()
    page.get_by_label("Points that win").select_option("250")
    page.get_by_role("button", name="Deal the cards").press("Enter")
    page.wait_for_selector(ACTING)
    token = page.url.rpartition("/")[2]
    page.locator('.own [tabindex="0"]').focus()
    for _ in range(2):  # a lead and a reply
        page.wait_for_selector(ACTING)
        state = server.api.state(token)
        view = state["view"]
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        card = hand(page)[1]
        lead, replies = (
            (view["trick"][0], view["hand"]) if view["trick"] else (card, view["hands"][1])
        )
        expect(page.locator(".badge")).to_have_count(len(replies))
        shown = page.locator(".badge").evaluate_all(
            "all => Object.fromEntries(all.map((b) => [b.parentNode.dataset.card, +b.textContent]))"
        )
        assert shown == {reply: duel.score(lead, reply).responder for reply in replies}
        assert fits(page)
        page.keyboard.press("Enter")
        expect(page.locator(f'.own [data-card="{card}"]')).to_have_count(0)
    page.wait_for_selector(ACTING)
    page.get_by_role("button", name="Hint").press("Enter")
    expect(page.locator(".own [aria-pressed=true]")).to_have_count(1)
    play_to_the_end(server, token, [page])
    page.wait_for_selector(".final")
    terms = download_record(page).replay().payout_terms
    cells = page.locator(".payout td:last-child").all_inner_texts()
    expected = [terms.for_points, terms.for_bonus, terms.for_unplayed, terms.total]
    assert [int(cell.replace("−", "-")) for cell in cells] == expected


def test_a_lost_request_a_lost_answer_and_a_reload_play_each_card_once(server, visit):
    tokens = server.api.table("duel")
    token, _ = server.api.on_turn(tokens)
    page, commands = visit(f"seat/{token}"), "**/api/seat/commands"
    at_version(page, 0)
    first, second = hand(page)[:2]

    page.route(commands, lambda route: route.abort())
    tap_twice(page, first)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.goto("about:blank")
    page.unroute(commands)
    assert server.api.state(token)["version"] == 0
    page.go_back()
    at_version(page, 1)

    server.api.step(tokens)
    server.api.step(tokens)
    page.wait_for_selector(f'{ACTING}[data-version="3"]')
    page.route(commands, lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_response(commands) as retry:
        tap_twice(page, second)
    assert retry.value.json()["version"] == 4
    assert server.api.state(token)["view"]["history"][::3] == [first, second]
    expect(page.get_by_role("alert")).to_be_empty()


def test_choices_and_a_redeal_announced_without_its_cards(server, visit):
    rules = {"trump": "leader", "redeal_on_request": True, "redeal": {"min_points": 23}}
    for _ in range(100):
        tokens = server.api.table(rules=rules)
        token, state = server.api.on_turn(tokens)
        asked = {"rules": rules, "trump": "H", "hand": state["view"]["hand"]}
        if server.api.call("kozel/check", None, asked)["redeal"]:
            break
    page = visit(f"seat/{token}")
    page.get_by_role("button", name="hearts", exact=True).click()
    at_version(page, 1)
    for seat in tokens:
        if seat == token:
            page.get_by_role("button", name="Re-deal", exact=True).click()
            server.api.wait(token, lambda now: now["version"] == tokens.index(token) + 2)
        else:
            server.api.send(seat, "play", "no", action="waive")
    expect(page.locator(".notice")).to_contain_text("The cards were dealt again.")
    expect(page.get_by_role("log")).to_contain_text("The cards were dealt again.")
    assert hand(page) == server.api.state(token)["view"]["hand"] != state["view"]["hand"]
    assert page.locator(".card, .chip[role]").count() == 8

    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".final")).to_have_text("You lost.")


def test_the_redeal_checker_in_both_languages(visit):
    page = visit("check", "ru")
    for name in ("туз", "десятка", "король", "девятка", "восьмёрка", "дама", "валет"):
        page.get_by_role("button", name=f"{name} червей").click()
    expect(page.locator(".verdict")).to_have_text("Выбрано 7 из 8")
    page.get_by_role("button", name="семёрка бубен").click()
    expect(page.locator(".verdict h2")).to_have_text("Пересдача.")
    shown = page.locator(".verdict .card").evaluate_all("all => all.map((c) => c.dataset.card)")
    assert shown == ["AH", "TH", "KH", "9H", "8H"]
    assert fits(page)

    page.get_by_role("button", name="English").click()
    page.get_by_role("radio", name="hearts").check()
    expect(page.locator(".verdict")).to_contain_text("which these rules count")
    page.get_by_text("Re-deal options").click()
    page.get_by_label("The trump suit counts too").uncheck()
    expect(page.locator(".verdict h2")).to_have_text("The hand stands.")
    page.get_by_label("Preset").select_option(label="Tula")  # it has no sevens
    expect(page.locator(".verdict")).to_have_text("7 of 8 cards")


def test_a_bad_link_says_so_and_both_languages_have_the_same_words(visit):
    page = visit("seat/" + "A" * 36)
    expect(page.get_by_role("heading")).to_have_text("No such seat")
    english, russian = page.evaluate("""() => Promise.all(["en", "ru"].map(async (code) => {
        const keys = (words) => Object.entries(words).flatMap(([key, value]) =>
            typeof value === "object" && key !== "ranks"
                ? keys(value).map((inner) => `${key}.${inner}`)
                : `${key} ${typeof value}`);
        return keys((await import(`/page/${code}.js`)).default).sort();
    }))""")
    assert english == russian
    assert "events.redealt string" in english


def test_a_partie_of_piquet_from_the_exchange_to_the_settlement(server, visit):
    page = visit()
    page.get_by_role("radio", name="Piquet").check()
    page.get_by_label("Deals").select_option(label="4, two doubled")
    assert fits(page)
    page.get_by_role("button", name="Deal the cards").click()
    page.wait_for_selector(ACTING)
    token = page.url.rpartition("/")[2]
    if server.api.state(token)["view"]["phase"] == "count":  # one deal in 1,792
        page.get_by_role("button", name="2", exact=True).click()
    expect(page.get_by_role("button", name="Exchange 0")).to_be_disabled()
    first, second, third = hand(page)[:3]
    for card in (first, second, third, second):
        page.locator(f'.own [data-card="{card}"]').click(position={"x": 10, "y": 24})
    page.get_by_role("button", name="Exchange 2").click()
    view = server.api.wait(token, lambda state: state["view"]["phase"] == "play")["view"]
    assert set(view["discards"]) == {first, third}
    expect(page.locator(".prompt")).to_have_text("Your lead")
    expect(page.locator(".talon [data-card]")).to_have_count(5)
    expect(page.locator(".theirs [data-card]")).to_have_count(len(view["known"]))
    assert fits(page)

    page.get_by_role("button", name="Русский").click()
    expect(page.locator(".calls th").first).to_have_text("Пункт")
    page.get_by_role("button", name="English").click()
    play_to_the_end(server, token, [page], AUTOPLAY_PIQUET)
    page.wait_for_selector(".final")
    match = download_record(page).replay()
    assert page.locator(".scores b").last.inner_text() == "{} : {}".format(*match.totals)
    expect(page.locator(".notice")).to_contain_text(f" {max(match.won)}." if any(match.won) else "")
