"""What a seat may not learn, and what the server refuses."""

import re
import sqlite3
import time

import pytest
from serving import bearer

import trickbit
from trickbit import host

SEAT_ROUTES = [
    "seat",
    "seat/stream",
    "seat/hint",
    "seat/review?deal=1",
    "seat/record",
    "seat/results",
]


def cards_in(texts):
    """Every card that is named, as in JSON or as in a sentence."""
    text = " ".join(texts).translate(str.maketrans("♣♠♥♦", "CSHD")).replace("10", "T")
    return set(re.findall(r"\b[6-9TJQKA][CSHD]\b", text))


@pytest.mark.parametrize("rules", [{}, {"redeal_on_request": True}, {"trump": "face_up"}])
def test_no_answer_holds_a_hidden_card_or_a_token(api, rules):
    # Most deals are rejected under this policy, and none is cut short by a catch.
    house = {"redeal": {"min_points": 20}, "catch_penalty": 0, "first_catch_loses": False}
    tokens = api.table(rules=rules | house)
    for _ in range(14):
        views = [api.state(token)["view"] for token in tokens]
        # The rules name the first leader's card, and face-up cards are public.
        events = [e for update in api.state(tokens[0])["updates"] for e in update["events"]]
        public = {"AD", *views[0]["history"], *(c for e in events for c in e.get("face_up", ()))}
        for token, view in zip(tokens, views, strict=True):
            on_turn, api.heard = bool(view["legal"]), []
            api.state(token)
            api.call("seat/record", token)
            api.call("seat/review?deal=1", token, status=409)
            api.call("seat/hint", token, status=200 if on_turn else 409)
            api.send(token, "play", "wrong", 409, action="trump:S")
            assert set(view["hand"]) <= cards_in(api.heard) <= public | set(view["hand"])
            assert not any(known[12:] in text for known in tokens for text in api.heard)
        api.step(tokens)


def test_a_refusal_is_the_same_whoever_holds_the_card(api):
    tokens = api.table()
    api.step(tokens)
    views = [api.state(token)["view"] for token in tokens]
    for seat, token in enumerate(tokens):
        others = [view["hand"][0] for view in views if view["seat"] != seat]
        refusals = set()
        for card in others:
            message = api.send(token, "play", "try", 409, action=card)["message"]
            refusals.add(message.replace(card, "?").replace(trickbit.Card(card).show(), "?"))
        assert len(refusals) == 1


def test_the_record_and_the_review_stop_at_the_deal_in_play(api):
    tokens = api.table(rules={"target": 100, "first_catch_loses": False})
    while not api.state(tokens[0])["view"]["results"]:
        api.step(tokens)
    before = api.call("seat/record", tokens[0])
    api.step(tokens)
    assert api.call("seat/record", tokens[0]) == before
    assert len(before["deals"]) == 1
    api.call("seat/review?deal=1", tokens[0])
    assert api.call("seat/review?deal=2", tokens[0], status=409)["error"] == "not_available"


def test_a_token_opens_its_own_seat_only(api):
    tokens, strangers = api.table(), api.table()
    assert [api.state(token)["view"]["seat"] for token in tokens] == [0, 1, 2, 3]
    good = tokens[0]
    wrong = [None, good[:12], good[:-1], good + "A", good[:12] + strangers[0][12:], "A" * 36]
    answers = [api.call(route, token, status=401) for route in SEAT_ROUTES for token in wrong]
    answers += [api.send(token, "resign", "a", 401) for token in wrong]
    assert all(answer == answers[0] for answer in answers)
    api.send(good, "resign", "a", 422, seat=1)


def test_the_file_holds_no_token(run_app, tmp_path):
    with run_app() as api:
        tokens = api.table(key="k" * 32)
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert tokens[0][:12].encode() in stored
    assert not any(secret.encode() in stored for secret in ["k" * 32, *(t[12:] for t in tokens)])


@pytest.mark.parametrize(("kind", "status"), [(RuntimeError, 500), (host.StoreError, 503)])
def test_a_fault_is_logged_without_its_message(api, monkeypatch, caplog, kind, status):
    token = api.table()[0]
    secret = f"{token} holds QC"

    def fail(*arguments):
        raise kind(secret)

    monkeypatch.setattr(trickbit.Table, "_moment", fail)
    api.call("seat", token, status=status)
    assert kind.__name__ in caplog.text
    assert not any(part in caplog.text + api.heard[-1] for part in (token, "QC"))


def test_a_full_disk_is_named_in_the_log_and_the_command_can_be_sent_again(
    api, monkeypatch, caplog
):
    token = api.table()[0]

    def fail(*arguments, **options):
        raise host.StoreError("/a/path") from sqlite3.OperationalError("disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(trickbit.Table, "resign", fail)
        assert "/a/path" not in api.send(token, "resign", "a", 503)["message"]
    assert "disk is full" in caplog.text
    assert api.send(token, "resign", "a")["version"] == 1


@pytest.mark.parametrize("chunked", [False, True])
def test_the_limit_on_a_body(api, chunked):
    def post(size):
        body, headers = b"{}".ljust(size), {"Content-Type": "application/json"}
        content = iter([body[:100], body[100:]]) if chunked else body
        return api.client.post("/api/kozel/rules", content=content, headers=headers)

    assert post(4096).status_code == 200
    assert (post(4097).status_code, post(4097).json()["error"]) == (413, "too_large")


def test_the_limit_on_the_rate(run_app):
    with run_app(rate=0.001) as api:  # it can save up for one table, and gains nothing in time
        token = api.table()[0]
        answer = api.client.get("/api/seat", headers=bearer(token))
        assert (answer.status_code, answer.json()["error"]) == (429, "too_fast")
        assert 0 < int(answer.headers["Retry-After"]) <= 1000
        assert api.client.get("/").status_code == 200


def test_each_address_has_a_bucket_that_fills_again(api):
    from trickbit.server._guard import Buckets

    buckets = Buckets(rate=10)
    assert [buckets.take("a", 50, now=0) for _ in range(3)] == [0, 0, 5]
    assert buckets.take("b", 100, now=0) == 0
    assert buckets.take("a", 50, now=5) == 0
    assert [buckets.take("a", 100, now=1000) for _ in range(2)] == [0, 10]


def test_a_full_server_drops_only_a_stale_table(run_app, monkeypatch):
    now = time.time()
    with run_app(max_tables=2) as api:
        playing, finished = api.table()[0], api.table()[0]
        api.send(finished, "resign", "a")
        api.table(status=429)
        monkeypatch.setattr(time, "time", lambda: now + 2 * 86400)
        newer = api.table()[0]
        api.table(status=429)
        api.call("seat", finished, status=401)
        api.state(playing)
        monkeypatch.setattr(time, "time", lambda: now + 31 * 86400)
        api.table()
        api.call("seat", playing, status=401)
        api.state(newer)


def test_answers_are_not_cached_and_the_page_loads_nothing_from_elsewhere(api):
    assert api.client.get("/api/catalogue").headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in api.client.get("/").headers["Content-Security-Policy"]
    assert api.client.get("/page/main.js").headers["Content-Type"].startswith("text/javascript")
    assert api.client.get("/docs").json()["error"] == "not_found"
