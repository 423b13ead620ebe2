import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from serving import PATIENCE

import trickbit
from trickbit import Card, duel, host, kozel, records

BOT = {"bot": "rules"}
SAMPLE = Path(__file__).parents[1] / "samples" / "server-v1.sqlite"


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("kozel", {"target": 2, "trump": "leader", "redeal_on_request": True}),
        ("kozel", {"preset": "tula", "target": 2, "first_trump": "face_up"}),
        ("duel", {"target": 60}),
    ],
)
def test_a_match_is_as_the_schema_says_and_its_record_replays(api, game, rules):
    from trickbit.server import _schema

    tokens = api.table(game, rules=rules)
    while not (state := api.state(tokens[0]))["view"]["is_over"]:
        assert _schema.SeatState.model_validate(state, strict=True).model_dump() == state
        api.step(tokens)
    match = records.loads(json.dumps(api.call("seat/record", tokens[1]))).replay()
    assert match.winner == state["view"]["winner"]
    assert [result.to_json() for result in match.results] == state["view"]["results"]


def test_a_kozel_view_says_who_played_and_which_cards_are_trumps(api):
    tokens = api.table(rules={"trump": "hearts", "catch_penalty": 0, "first_catch_loses": False})
    played = [api.step(tokens)["events"][0] for _ in range(6)]
    view = api.state(tokens[0])["view"]
    assert view["players"] == [event["seat"] for event in played[4:]]
    trumps = [str(card) for card in kozel.trumps("H") if str(card) in view["hand"]]
    assert view["hand"][: len(trumps)] == trumps
    assert set(view["trumps"]) == set(trumps)


def test_a_repeat_changes_nothing_even_at_once_or_after_a_restart(run_app):
    with run_app() as api:
        tokens = api.table()
        token, state = api.on_turn(tokens)
        command = {"action": state["view"]["legal"][0], "version": 0}
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda _: api.send(token, "play", "a", **command), range(8)))
    with run_app() as api:
        assert answers == [api.send(token, "play", "a", **command)] * 8
        assert api.state(token)["version"] == 1
        assert api.send(token, "resign", "a", 409)["error"] == "id_reused"
        assert api.send(token, "resign", "b", 409, version=0)["error"] == "outdated"


def test_a_key_makes_one_table_even_when_the_server_is_full(run_app):
    with run_app(max_tables=1) as api:
        tokens = api.table(key="k" * 32)
        api.step(tokens)
        assert api.table(key="k" * 32) == tokens
        assert api.state(tokens[0])["version"] == 1
        assert api.table(key="j" * 32, status=429)["error"] == "full"


def test_since_gives_the_later_updates(api):
    tokens = api.table("duel")
    updates = [api.step(tokens) for _ in range(3)]
    assert api.call("seat?since=1", tokens[0])["updates"] == updates[1:]
    assert api.call("seat?since=4", tokens[0], status=422)["error"] == "invalid"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"players": [{}, {}]}, "kozel has 4 players"),
        ({"players": [BOT] * 4}, "at least one"),
        ({"players": [{}, {"bot": "genius"}, {}, {}]}, "genius"),
        ({"players": [{"name": "x" * 25}, {}, {}, {}]}, "players.0.name"),
        ({"players": [{}, {"name": "a\nb"}, {}, {}]}, "players.1.name"),
        ({"players": [{}, {"name": "\u202eabc"}, {}, {}]}, "players.1.name"),
        ({"rules": {"trumps": "H"}}, "nearest valid key is 'trump'"),
        ({"rules": {"target": "12"}}, "target"),
        ({"rules": {"redeal": {"min_points": 31}}}, "reject over 99%"),
        ({"game": "duel", "rules": {"target": 10_001}}, "10000"),
        ({"key": "short"}, "key"),
        ({"seed": 1}, "seed"),
    ],
)
def test_a_bad_table_is_refused_by_its_cause(api, table, cause):
    assert cause in api.table(**table, status=422)["message"]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff\xfe\x00", b"[" * 4000, b'{"rules": {"\\ud800": NaN}}', b'{"\\ud800": 1}'],
    ids=range(6),
)
def test_a_broken_body_is_refused(api, body):
    headers = {"Content-Type": "application/json"}
    answer = api.client.post("/api/kozel/rules", content=body, headers=headers)
    assert (answer.status_code, answer.json()["error"]) == (422, "invalid")


@pytest.mark.parametrize(
    "body",
    [
        b'{"type": "resign", "id": "a"}',
        b'{"type": "resign", "id": "a", "version": 1.0}',
        b'{"type": "play", "id": "b", "action": "2C"}',
        b'{"type": "play", "id": "\\ud800", "action": "AD"}',
        b'{"type": "dance"}',
        b"{",
        b"",
    ],
    ids=range(7),
)
def test_the_shortcut_for_commands_answers_as_fastapi_does(api, body):
    def answer(token, content_type):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": content_type}
        found = api.client.post("/api/seat/commands?lang=ru", content=body, headers=headers)
        return found.status_code, found.json()

    for token in (api.table()[0], "wrong"):
        assert answer(token, "application/json") == answer(token, "application/json; charset=utf-8")


def test_a_bot_plays_for_an_absent_player_until_the_seat_is_taken_back(api):
    tokens = api.table("duel")
    token, _ = api.on_turn(tokens)
    api.send(token, "hand_over", "away", bot="rules")
    state = api.wait(token, lambda state: state["view"]["history"])
    assert state["players"][tokens.index(token)]["bot"] == "rules"
    api.send(token, "take_back", "back")
    api.send(token, "resign", "enough")
    state = api.state(token)
    assert state["resigned"] == tokens.index(token) == 1 - state["view"]["winner"]
    assert state["players"] == [{"name": "", "bot": None}] * 2


def test_bots_go_on_after_a_restart(run_app):
    with run_app(pace=1000) as api:
        token, _ = api.table("duel", rules={"target": 30}, players=[{}, BOT])
        api.send(token, "hand_over", "away")
    with run_app() as api:
        api.wait(token, lambda state: state["view"]["is_over"])


def test_a_thinking_bot_blocks_no_other_table(api, monkeypatch):
    thinking, done, play_bot = threading.Event(), threading.Event(), trickbit.Table.play_bot

    def slow_in_kozel(table, **budget):
        if table.game == "kozel":
            thinking.set()
            done.wait()
        return play_bot(table, **budget)

    monkeypatch.setattr(trickbit.Table, "play_bot", slow_in_kozel)
    try:
        stuck = api.table(players=[{}, BOT, BOT, BOT])[0]
        api.send(stuck, "hand_over", "away")
        assert thinking.wait(PATIENCE)
        other, _ = api.table("duel", rules={"target": 30}, players=[{}, BOT])
        api.send(other, "hand_over", "away")
        api.wait(other, lambda state: state["view"]["is_over"])
        assert api.state(stuck)["view"]["history"] == []
    finally:
        done.set()


def test_a_bot_tries_again_after_the_store_has_failed(api, monkeypatch):
    faults, play_bot = [host.StoreError("full")], trickbit.Table.play_bot

    def fails_once(table, **budget):
        if faults:
            raise faults.pop()
        return play_bot(table, **budget)

    monkeypatch.setattr(trickbit.Table, "play_bot", fails_once)
    token, _ = api.table("duel", rules={"target": 30}, players=[{}, BOT])
    api.send(token, "hand_over", "away")
    api.wait(token, lambda state: state["view"]["is_over"])
    assert not faults


@pytest.mark.parametrize(
    ("game", "rules"), [("kozel", {}), ("kozel", {"trump": "leader"}), ("duel", {})]
)
def test_a_hint_is_a_legal_action_for_the_seat_on_turn(api, game, rules):
    tokens = api.table(game, rules=rules)
    token, state = api.on_turn(tokens)
    hint, legal = api.call("seat/hint", token), state["view"]["legal"]
    assert hint["best"] in legal
    assert {move["card"] for move in hint["moves"]} == {a for a in legal if ":" not in a}
    other = tokens[tokens.index(token) - 1]
    assert api.call("seat/hint", other, status=409)["error"] == "out_of_turn"


def test_a_review_is_the_solvers_verdict_on_a_finished_deal(api):
    tokens = api.table(rules={"catch_penalty": 0, "first_catch_loses": False})
    hands = [api.state(token)["view"]["hand"] for token in tokens]
    played = [api.step(tokens)["events"][0] for _ in range(32)]
    review, result = api.call("seat/review?deal=1", tokens[2]), api.state(tokens[2])["view"]
    assert review["hands"] == hands
    own = [event["card"] for event in played if event["seat"] == 2]
    assert [move["played"]["card"] for move in review["moves"]] == own
    assert all(move["best"]["penalty"] >= move["played"]["penalty"] for move in review["moves"])
    assert review["moves"][-1]["played"]["points"] == result["results"][0]["points"][0]


@pytest.mark.parametrize(
    ("hand", "question", "found"),
    [
        ("AS 7S 8S 7H 8H 7D 8D 9D", {}, [("FEW_POINTS", 8, False)]),
        ("TD QS 7S 8S 7H 8H 7D 8D", {}, []),
        ("AH TH KH 9H 8H QH JH 7D", {}, [("LONG_SUIT", 5, False)]),
        ("AH TH KH 9H 8H QH JH 7D", {"trump": "H"}, [("LONG_SUIT", 5, True)]),
        (
            "AH TH KH 9H 8H QH JH 7D",
            {"rules": {"trump": "hearts", "redeal": {"count_trump_suit": False}}},
            [(None, 5, True)],
        ),
    ],
)
def test_the_redeal_check(api, hand, question, found):
    verdict = api.call("kozel/check", None, {"hand": hand.split(), **question})
    assert [(f["reason"], len(f["cards"]), f["disputed"]) for f in verdict["findings"]] == found
    assert verdict["redeal"] == any(reason for reason, _, _ in found)


def test_the_reference_routes_agree_with_the_engine(api):
    tula = kozel.Rules.preset("tula")
    assert kozel.Rules.from_dict(api.call("catalogue")["presets"]["tula"]) == tula
    facts = api.call("kozel/rules", None, {"rules": {"preset": "tula"}})
    assert trickbit.Hand(facts["deck"]) == tula.deck
    assert facts["redeal_odds"] == float(kozel.redeal_odds(rules=tula).deal)
    assert kozel.Rules.from_dict(facts["rules"]) == tula
    assert facts["classes"][0] == [str(card) for card in kozel.trumps("C", tula)]
    assert facts["classes"][1] == ["AS", "TS", "KS", "9S", "8S", "6S"]
    assert facts["card_points"] == dict(zip("689TJQKA", (0, 0, 0, 10, 2, 3, 4, 11), strict=True))
    scores = api.call("duel/scores")
    assert sum(map(len, scores.values())) == 54 * 53
    assert scores["5H"]["KD"] == list(duel.score(Card("5H"), Card("KD"))) == [4, 6, 0, 8]


def test_a_link_to_a_table_of_format_1_still_works(run_app, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "tables.sqlite")
    with run_app() as api:
        state = api.state("lajnpW_nOOTMEyeHqi_uVlJ1UxYYfATRCM80")
    assert (state["version"], state["players"][0]["name"]) == (3, "Аня")
