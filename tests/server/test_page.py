"""The page, in the system's Chrome or Chromium at a phone's size."""

import contextlib
import re
import shutil
import time
from pathlib import Path

import pytest
from serving import PATIENCE

import trickbit
from trickbit import duel, kozel, records

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

# Chrome comes first, since on Ubuntu the others are a snap, whose downloads cannot be read.
BROWSERS = ("google-chrome", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

PAGE = Path(trickbit.__file__).parent / "server" / "page"
ACTING = "[data-acting=true]"
MARKUP = "<img src=x onerror=a()>"

# Plays on by tapping, from within the page: a round trip for each tap would take minutes.
# The page is hidden meanwhile, since painting it is most of the cost.
AUTOPLAY = """() => {
    const tap = () => document.querySelector("[data-acting=true] .card.legal")?.click();
    new MutationObserver(tap).observe(document.body, { childList: true, subtree: true });
    document.body.hidden = true;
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


def cards(page, selector):
    return page.locator(selector).evaluate_all("all => all.map((c) => c.dataset.card)")


def hand(page):
    return cards(page, ".own .card")


def tap_twice(page, card):
    """One quick double tap, on the corner that an overlapped card shows."""
    page.locator(f'.own [data-card="{card}"]').dblclick(position={"x": 16, "y": 20})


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
        assert time.monotonic() < deadline, [page.text_content("body") for page in pages]
        pages[0].wait_for_timeout(500)
    for page in pages:
        page.evaluate("document.body.hidden = false")


def fits(page):
    """Nothing sticks out sideways."""
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def payout(page):
    cells = page.locator(".payout td:last-child").all_inner_texts()
    return [int(re.sub("[,+]", "", cell).replace("−", "-")) for cell in cells]


def download_record(page):
    with page.expect_download() as download:
        page.click("[data-key=record]")
    return records.load(download.value.path())


def test_two_people_play_a_kozel_match_through_a_killed_server(server, visit):
    ann = visit()
    ann.get_by_label("Seat 0: name").fill(MARKUP)
    ann.get_by_label("Seat 1: who plays").select_option(label="Person")
    ann.get_by_label("Penalties that lose").select_option("6")
    ann.get_by_label("Preset").select_option(label="Shoha 32")
    ann.get_by_text("Re-deal options").click()
    ann.get_by_label("Deal again for some hands").check()
    ann.get_by_label("Fewer points than").select_option("15")
    ann.get_by_label("Time for a move").select_option(label="5 minutes")
    ann.get_by_label("Allow hints").uncheck()
    assert fits(ann)
    ann.get_by_role("button", name="Deal the cards").dblclick()
    expect(ann.get_by_label("Link", exact=True)).to_have_count(3)  # the last is the spectators'
    tokens = [link.input_value().rpartition("/")[2] for link in ann.get_by_label("Link").all()]
    state = server.api.state(tokens[0])
    assert (state["hints"], state["move_seconds"]) == (False, 300)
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
        marked = cards(page, ".legal")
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
    assert ann.locator(".name").all_inner_texts() == ["Seat 1", "Seat 2", "Seat 3"]
    assert list(record.players[1:]) == ["Seat 1", "Seat 2", "Seat 3"]
    ann.get_by_role("button", name="Review").first.click()
    expect(ann.get_by_role("dialog").locator("dd .chip")).to_have_count(32)


def test_a_duel_match_by_keyboard_shows_replies_and_the_payout(server, visit):
    page = visit()
    page.get_by_role("radio", name="Duel").check()
    page.get_by_label("Points that win").select_option("100")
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
    assert payout(page) == [terms.for_points, terms.for_bonus, terms.for_unplayed, terms.total]


def test_a_lost_request_a_lost_answer_and_a_reload_play_each_card_once(server, visit):
    tokens = server.api.table("duel")
    token, _ = server.api.on_turn(tokens)
    page, commands = visit(f"seat/{token}"), "**/api/seat/commands?*"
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
    expect(page.locator(".notice")).to_contain_text("The cards are dealt again.")
    expect(page.get_by_role("log")).to_contain_text("The cards are dealt again.")
    assert hand(page) == server.api.state(token)["view"]["hand"] != state["view"]["hand"]
    assert page.locator(".card, .chip[role]").count() == 8

    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".final")).to_have_text("You lost.")


def test_duels_cards_stay_in_place_up_to_the_exchange_the_review_and_a_resignation(server, visit):
    tokens = server.api.table("duel")
    page = visit(f"seat/{tokens[1]}")
    at_version(page, 0)

    def places():
        return page.locator(".suits .card").evaluate_all(
            "all => all.map((c) => `${c.dataset.card} ${c.offsetLeft} ${c.offsetTop}`)"
        )

    for row in page.locator(".suits > div").all():
        assert len({card[1] for card in cards(row, ".card")} - {"J"}) <= 1
    before, dealt = places(), server.api.state(tokens[1])["view"]["hands"]
    for _ in range(5):
        server.api.step(tokens)
    at_version(page, 5)
    assert len(places()) == 49
    assert set(places()) < set(before)
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        felt = page.locator(".felt").bounding_box()
        assert fits(page)
        assert felt["y"] + felt["height"] <= height

    page.goto("about:blank")  # it need not draw the next hundred cards
    for _ in range(2 * 54 - 5):
        server.api.step(tokens)
    page.go_back()
    expect(page.locator(".exchange")).to_have_text("Hands of deal 1, exchanged")
    assert set(hand(page)) == set(dealt[0])
    assert cards(page, ".middle .card") == []
    expect(page.locator(".notice")).to_contain_text("Deal 2 ended")

    page.get_by_role("button", name="Review").first.click()
    expect(page.locator(".moves tbody tr")).to_have_count(27)
    expect(page.locator(".moves .cost").first).to_have_text(re.compile(r"^[1-9]\d* points?$"))
    assert page.locator(".flawless").count() == 0
    page.keyboard.press("Escape")
    best = {"card": "RJ", "points": 0}
    perfect = {"hands": dealt, "moves": [{"played": best, "best": best}]}
    page.route("**/seat/review?*", lambda route: route.fulfill(json=perfect))
    expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("button", name="Review").first.click()
    expect(page.locator(".flawless")).to_have_text("No other card would have done better.")
    page.keyboard.press("Escape")

    view = server.api.state(tokens[0])["view"]
    page.get_by_role("button", name="Resign").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    server.api.send(tokens[0], "resign", "enough")
    expect(page.locator(".final")).to_have_text("You won!")
    assert page.evaluate("scrollY") == 0
    expect(page.locator(".payout")).to_contain_text("not counted")
    terms = [2 * view["points"][0], 3 * view["bonus"][1], 0]
    assert payout(page) == [*terms, sum(terms)]


def test_a_club_table_with_a_spectator_a_rematch_and_a_time_limit(server, visit):
    players = [{"name": "Ann"}, {}, {}, {"name": MARKUP}]
    tokens = server.api.table(players=players, hints=False, move_seconds=3599)
    ann = visit(f"seat/{tokens[0]}")
    expect(ann.locator(".away")).to_have_count(3)
    assert ann.get_by_role("button", name="Hint").count() == 0
    expect(ann.get_by_role("timer")).to_have_text(re.compile(r"^5\d:\d\d$"))
    ann.get_by_role("link", name="Links to this table").click()
    link = ann.get_by_role("link", name="Watch").get_attribute("href")
    ann.go_back()

    watcher = visit(link.partition("#")[2], "ru")
    expect(watcher.locator('[data-seat="0"] .online')).to_be_visible()
    expect(ann.locator(".spectators")).to_have_text("Spectators: 1")
    assert cards(watcher, ".felt .card") == []
    expect(watcher.locator(".trumps .bar")).to_have_text("с козыря не заходит никто")
    assert watcher.locator(".name").all_inner_texts() == ["Игрок 1", "Игрок 2", MARKUP, "Ann"]
    played = [server.api.step(tokens)["events"][0]["card"] for _ in range(2)]
    at_version(watcher, 2)
    assert cards(watcher, ".felt .card") == played
    assert watcher.locator("main button").all_inner_texts() == ["Скачать запись партии"]
    expect(watcher.get_by_role("log")).to_contain_text("кладёт: туз бубен.")
    expect(ann.get_by_role("log")).to_contain_text("played ace of diamonds.")

    server.api.send(tokens[3], "resign", "enough")
    expect(watcher.locator(".final")).to_have_text("Побеждают Ann и Игрок 2.")
    assert watcher.locator("img").count() == 0
    ann.get_by_role("button", name="Rematch").click()
    expect(watcher.locator(".final")).to_have_count(0)
    expect(watcher.locator(".series")).to_have_text("Счёт по партиям 1 : 0")
    expect(ann.locator(".own .card")).to_have_count(8)
    assert hand(ann) == server.api.state(tokens[0])["view"]["hand"]
    assert cards(ann, ".round .card") == []
    ann.get_by_role("button", name="Let a bot play for me").click()
    expect(watcher.locator('[data-seat="0"] .tag')).to_have_text("бот")
    ann.get_by_role("button", name="Take over").click()
    expect(watcher.locator('[data-seat="0"] .tag')).to_have_count(0)
    ann.goto("about:blank")
    expect(watcher.locator(".away")).to_have_count(4)


def test_a_spectator_sees_the_barred_team_and_whole_names(server, visit):
    players = [{"name": "Александра Константинова"}] * 4
    body = {"game": "kozel", "players": players, "rules": {"first_bars_both": False}}
    token = server.api.call("tables", None, body, 201)["spectator"]
    (team,) = server.api.state(token)["view"]["barred_teams"]
    page = visit(f"seat/{token}")
    expect(page.locator(".trumps .bar")).to_have_text(f"team {team} may not lead it")
    names = page.locator(".seat:is(.west, .east) .name")
    assert names.evaluate_all("all => all.map((n) => n.scrollWidth - n.clientWidth)") == [0, 0]
    assert fits(page)


def test_a_long_notice_leaves_duels_buttons_in_sight(server, visit):
    tokens = server.api.table("duel", players=[{"name": "Александра Константинова"}] * 2)
    for _ in range(54):
        server.api.step(tokens)
    for kind in ("hand_over", "take_back"):
        server.api.send(tokens[1 - server.api.state(tokens[0])["view"]["turn"]], kind, kind)
    page = visit(f"seat/{server.api.on_turn(tokens)[0]}", "ru")
    page.set_viewport_size({"width": 667, "height": 375})
    at_version(page, 56)
    assert page.locator(".notice > span").bounding_box()["height"] > 60  # four lines
    controls = page.locator(".controls").bounding_box()
    assert controls["y"] + controls["height"] <= 375


@pytest.mark.parametrize("first", [None, "rematch", "take_back"])
def test_a_replaced_player_plays_the_rematch_whoever_acts_first(server, visit, first):
    tokens = server.api.table("duel")
    for token in tokens:
        server.api.send(token, "hand_over", "away", bot="random")
    server.api.send(tokens[1], "resign", "enough")
    page = visit(f"seat/{tokens[0]}")
    expect(page.locator(".final")).to_be_visible()

    def overtake(route):
        server.api.send(tokens[1], first, "first")
        route.continue_()

    if first:
        page.route("**/api/seat/commands?*", overtake, times=1)
        page.get_by_role("button", name="Rematch").click()
    else:
        page.get_by_role("button", name="Take over").click()
        expect(page.get_by_role("button", name="Take over")).to_have_count(0)
        server.api.send(tokens[1], "rematch", "again")
    expect(page.locator(".final")).to_have_count(0)
    expect(page.locator('[data-seat="0"] .tag')).to_have_count(0)
    assert server.api.state(tokens[0])["players"][0]["bot"] is None
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_rules_are_one_tap_away(visit):
    page = visit(locale="ru")
    page.locator("[data-key=trump]").select_option(label="Назначают")
    page.get_by_text("Настройки пересдачи").click()
    page.get_by_label("Выбирать козырь заново").check()
    page.locator("[data-key=trump]").select_option(label="Червы")  # which drops that option
    page.get_by_role("button", name="Правила").click()
    expect(page.get_by_role("dialog")).to_contain_text("5 или больше обычных карт")
    assert cards(page, "dialog .trump") == [str(card) for card in kozel.trumps("H")]
    page.keyboard.press("Escape")

    page.get_by_role("radio", name="Дуэль").check()
    page.get_by_role("button", name="Правила").click()
    expect(page.locator("dialog td b")).to_have_text(["10", "6", "5", "3", "2", "1", "0", "0"])
    page.keyboard.press("Escape")

    page.get_by_role("radio", name="Пикет").check()
    page.get_by_role("button", name="Правила").click()
    expect(page.get_by_role("dialog")).to_contain_text("после 6 сдач")


def tap_in_deck(page, text):
    for card in text.split():
        page.click(f'.deck [data-card="{card}"]')


def test_the_redeal_checker_answers_as_soon_as_it_can_in_both_languages(visit):
    page = visit("check", "ru")
    for name in ("туз", "десятка", "король", "девятка"):
        page.get_by_role("button", name=f"{name} червей").click()
    expect(page.locator(".verdict h2")).to_have_text("Выбрано 4 из 8")
    tap_in_deck(page, "8H")
    expect(page.locator(".verdict h2")).to_have_text("Пересдача.")
    expect(page.locator(".finding")).to_contain_text("обычных")
    assert cards(page, ".verdict .card") == ["AH", "TH", "KH", "9H", "8H"]
    assert fits(page)

    tap_in_deck(page, "QH JH 7D")
    page.get_by_role("button", name="English").click()
    page.get_by_role("radio", name="hearts").check()
    expect(page.locator(".verdict")).to_contain_text("of the trump suit")
    page.get_by_text("Re-deal options").click()
    page.get_by_label("The trump suit counts too").uncheck()
    expect(page.locator(".verdict h2")).to_have_text("The hand stands.")
    page.get_by_label("Preset").select_option(label="Tula")  # it has no sevens
    expect(page.locator(".deck [aria-pressed=true]")).to_have_count(7)


def test_the_adviser_follows_a_real_deal(visit):
    page = visit("advise")
    tap_in_deck(page, "QC JS AC 9C AS KH 8H TD")
    page.get_by_role("radio", name="Partner").check()
    expect(page.locator(".verdict h2")).to_have_text("Tap your partner's card")
    expect(page.locator('.deck [data-card="AS"]')).to_be_disabled()
    tap_in_deck(page, "7S 9S")
    expect(page.locator(".advice")).to_be_visible()
    assert cards(page, ".deck [aria-disabled=false]") == ["AS"]
    page.get_by_role("button", name="Undo").click()
    tap_in_deck(page, "KS AS 8S")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Points: we 15, they 0.")
    assert set(cards(page, ".deck .card:has(.badge)")) == {"QC", "JS", "AC", "9C", "KH", "8H", "TD"}
    expect(page.locator(".missing tbody tr")).to_have_count(10)
    green = page.locator('.deck .badge[style*="--worth: 1"]')
    assert green.count() == page.locator(".verdict .chip").count()  # the best, and those as good
    assert fits(page)


def test_the_adviser_takes_face_up_cards_and_the_bar(visit):
    page = visit("advise")
    tap_in_deck(page, "QC JS AC 9C AS KH 8H TD")
    page.get_by_role("radio", name="Right").check()
    page.get_by_role("button", name="Mark face-up cards").click()
    expect(page.locator('.deck [data-card="QC"]')).to_be_disabled()
    tap_in_deck(page, "JD QH 8C")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".face-up .chip")).to_have_count(2)
    tap_in_deck(page, "7S")
    expect(page.locator(".missing tbody tr")).to_have_count(14 - 4 - 2)  # less own and face up

    tap_in_deck(page, "AS 8S 9S")
    expect(page.locator(".deck .badge")).to_have_count(3)  # the other team led first
    page.get_by_label("Who may not lead trumps").select_option(label="Nobody")
    expect(page.locator(".deck .badge")).to_have_count(7)
    page.get_by_role("button", name="New deal").click()
    tap_in_deck(page, "QC JS AC 9C AS KH 8H TD")
    expect(page.locator("[data-key=barred] :checked")).to_have_text("By the rules")
    expect(page.locator(".face-up")).to_have_count(0)


def test_an_earlier_partie_keeps_its_sheet_its_review_and_its_record(server, visit):
    tokens = server.api.table("piquet")
    while not (results := server.api.state(tokens[0])["view"]["results"]):
        server.api.step(tokens)
    page = visit(f"seat/{tokens[0]}")
    totals = ["{} : {}".format(*results[0]["totals"])]
    expect(page.locator(".scores b")).to_have_text(totals)
    assert page.get_by_role("button", name="Review").count() == 0
    server.api.send(tokens[1], "resign", "enough")
    expect(page.get_by_role("button", name="Review")).to_be_visible()
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator(".scores")).to_have_count(0)

    page.locator("[data-key=match]").select_option(label="1")
    expect(page.locator(".scores b")).to_have_text(totals)
    assert download_record(page).resigned == 1
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".moves tbody tr")).to_have_count(12)
    expect(page.locator("dialog dd .chip")).to_have_count(24)
    page.keyboard.press("Escape")
    server.api.send(tokens[0], "resign", "again")
    server.api.send(tokens[0], "rematch", "third")
    expect(page.locator("[data-key=match] :checked")).to_have_text("3, the latest")


# By language, each of a words.js's entries with its text, or its function's source.
ENTRIES = """async (path) => {
    const entries = (words) => Object.entries(words).flatMap(([key, value]) =>
        typeof value === "object"
            ? entries(value).map(([inner, text]) => [`${key}.${inner}`, text])
            : [[key, String(value)]]);
    const { en, ru } = await import(path);
    return [en, ru].map((words) => Object.fromEntries(entries(words)));
}"""


def test_a_bad_link_says_so_and_no_sentence_is_missing_in_a_language(visit):
    page = visit("seat/" + "Я" * 36)
    expect(page.get_by_role("heading")).to_have_text("No such table")
    catalogues = list(PAGE.rglob("words.js"))
    assert len(catalogues) > 1
    for path in catalogues:
        english, russian = page.evaluate(ENTRIES, f"/page/{path.relative_to(PAGE).as_posix()}")
        assert english.keys() == russian.keys()
        copied = [key for key, text in english.items() if russian[key] == text]
        assert [key for key in copied if re.search("[a-z]{2}", english[key])] == []

        # General words are `t.key`. A game's are `w.key`, in its folder or the general code.
        name = "t" if path.parent == PAGE else "w"
        own, general = (
            set(re.findall(rf"\b{name}\.(\w+)", "".join(s.read_text("utf-8") for s in scripts)))
            for scripts in (path.parent.rglob("*.js"), PAGE.glob("*.js"))
        )
        defined = {key.partition(".")[0] for key in english}
        assert own <= defined <= own | general, path
        assert general - defined <= {"navigation", "choices"}  # which a game may lack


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
    expect(page.locator(".calls td").first).to_contain_text("пункт")
    page.get_by_role("button", name="English").click()
    play_to_the_end(server, token, [page], AUTOPLAY_PIQUET)
    page.wait_for_selector(".final")
    match = download_record(page).replay()
    assert page.locator(".scores b").last.inner_text() == "{} : {}".format(*match.totals)
    settlement = f"is paid {max(match.won)}" if any(match.won) else "is drawn"
    expect(page.locator(".notice")).to_contain_text(settlement)
