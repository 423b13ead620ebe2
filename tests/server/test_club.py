"""What brings a club back: rematches, spectators, the clock, and the players' language."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosting import step
from serving import PATIENCE, bearer

from trickbit import Card, Hand, Table, duel, kozel, records, translate

NAMED = [{"name": "Аня"}, {}]


def test_a_rematch_keeps_the_links_and_the_series_through_a_restart(run_app):
    with run_app() as api:
        tokens = api.table("duel", players=NAMED, hints=False, move_seconds=600)
        api.step(tokens)
        assert api.send(tokens[0], "rematch", "again", 409)["code"] == "match_in_play"
        api.send(tokens[0], "resign", "enough")
        ended, record = api.state(tokens[1]), api.call("seat/record", tokens[1])
        assert ended["series"] == {"match": 1, "wins": [0, 1], "draws": 0}
        assert ended["view"]["payout"]["for_unplayed"] == 0
        update = api.send(tokens[0], "rematch", "again")
        assert update["events"][0] == {"type": "rematch_began", "seat": 0, "match": 2}
        api.send(tokens[1], "rematch", "again", 409)
    with run_app() as api:
        assert api.send(tokens[0], "resign", "enough")["version"] == 2  # it ends no second match
        state = api.state(tokens[1])
        assert state["series"] == {"match": 2, "wins": [0, 1], "draws": 0}
        assert (state["updates"], state["view"]["is_over"]) == ([update], False)
        assert (state["hints"], state["move_seconds"]) == (False, 600)
        assert state["names"] == record["players"] == ["Аня", "Seat 1"]
        assert api.call("seat/record?match=1", tokens[1]) == record
        api.call("seat/record?match=3", tokens[1], status=422)


@pytest.mark.parametrize("game", ["kozel", "duel"])
def test_a_record_is_the_same_in_every_language_and_its_sheet_is_not(api, game):
    token = api.table(game)[0]
    english, russian = (api.call(f"seat/record?lang={lang}", token) for lang in ("en", "ru"))
    assert english == russian
    assert russian["players"][1] == "Seat 1"
    sheet = translate(records.loads(json.dumps(russian)), "ru")
    assert ("Игрок 1" in sheet, "Seat" in sheet) == (True, False)


def test_a_first_leader_that_is_not_text_is_refused_in_russian(api):
    for wrong in ([1], True, 1.5, 15, -1, None):
        body = {"rules": {"first_leader": wrong}}
        assert "нужна карта" in api.call("kozel/rules?lang=ru", None, body, 422)["text"]


def test_a_repeat_says_so_in_a_header(api):
    token, body = api.table()[0], {"type": "resign", "id": "a"}
    answers = [
        api.client.post("/api/seat/commands", json=body, headers=bearer(token)) for _ in "12"
    ]
    assert [answer.headers.get("Idempotent-Replayed") for answer in answers] == [None, "true"]


@pytest.mark.parametrize("game", ["kozel", "duel", "piquet"])
def test_a_spectator_may_only_watch(api, game):
    from trickbit.server import _schema

    table = {"game": game, "players": [{}] * (4 if game == "kozel" else 2)}
    made = api.call("tables", None, table, 201)
    spectator = made["spectator"]
    assert api.call("seat/spectator", made["tokens"][1]) == {"token": spectator}
    update = api.step(made["tokens"])
    state = api.call("seat?since=0&live=true", spectator)
    assert _schema.LiveState.model_validate(state, strict=True).model_dump() == state
    assert [state["view"][key] for key in ("seat", "hand", "legal")] == [None, [], []]
    assert state["updates"] == [update]
    refusals = [api.call(f"seat/{r}", spectator, status=403) for r in ("hint", "review?deal=1")]
    refusals += [api.send(spectator, kind, "a", 403) for kind in ("resign", "rematch", "hand_over")]
    assert {refusal["code"] for refusal in refusals} == {"spectator"}
    api.call("seat", api.table()[0][:12] + spectator[12:], status=401)


def test_piquet_is_reviewed_and_its_results_are_given_once_the_partie_is_over(api):
    tokens = api.table("piquet")
    while not (results := api.state(tokens[0])["view"]["results"]):
        api.step(tokens)
    assert api.call("seat/review?deal=1", tokens[0], status=409)["code"] == "review_later"
    assert api.call("seat/results", tokens[0], status=409)["code"] == "match_in_play"
    api.send(tokens[0], "resign", "enough")
    api.send(tokens[0], "rematch", "again")
    assert api.call("seat/results?match=1", tokens[1]) == {"results": results}

    reviews = [api.call("seat/review?deal=1&match=1", token) for token in tokens]
    for seat, review in enumerate(reviews):
        moves, points = review["moves"], results[0]["points"]
        assert sorted(move["played"]["card"] for move in moves) == sorted(review["hands"][seat])
        assert moves[-1]["played"]["points"] == points[seat] - points[1 - seat]
    # Perfect play's margin, less what each seat threw away, is the margin that was scored.
    lost = [sum(m["best"]["points"] - m["played"]["points"] for m in r["moves"]) for r in reviews]
    first, second = (review["moves"][0] for review in reviews)
    assert (first["lead"], second["lead"]) == (None, first["played"]["card"])
    assert first["best"]["points"] - lost[0] + lost[1] == points[0] - points[1]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ({"players": [{}, {"name": "\u202aАня\u202c"}]}, "имя игрока 1 не подходит"),
        ({"players": [{}, {}], "move_seconds": 1}, "запрос составлен неверно: body.move_seconds"),
    ],
)
def test_a_request_that_misses_the_schema_is_refused_in_russian(api, table, text):
    english, russian = (
        api.call(f"tables?lang={lang}", None, {"game": "duel", **table}, 422)
        for lang in ("en", "ru")
    )
    assert russian["text"].startswith(text)
    assert russian["fields"]["cause"] not in russian["text"]
    assert english | {"text": ""} == russian | {"text": ""}


def test_a_table_without_hints_gives_none_and_reviews_duel_only_at_the_end(api):
    tokens = api.table("duel", hints=False)
    hands = api.state(tokens[0])["view"]["hands"]
    assert api.call("seat/hint", api.on_turn(tokens)[0], status=403)["code"] == "hints_off"
    played = [api.step(tokens)["events"][0] for _ in range(54)]
    assert api.call("seat/review?deal=1", tokens[1], status=409)["code"] == "review_later"
    api.send(tokens[0], "resign", "enough")
    assert api.call("seat/review?deal=2", tokens[1], status=409)["code"] == "deal_in_play"
    api.send(tokens[0], "rematch", "again")
    review = api.call("seat/review?deal=1&match=1", tokens[1])
    assert review["hands"] == hands
    own = [(at, event["card"]) for at, event in enumerate(played) if event["seat"] == 1]
    assert [(m["trick"], m["lead"], m["played"]["card"]) for m in review["moves"]] == [
        (at // 2 + 1, played[at - 1]["card"] if at % 2 else None, card) for at, card in own
    ]
    record = records.loads(json.dumps(api.call("seat/record?match=1", tokens[1])))
    late = [match.state for match, _ in record.moves() if match.turn == 1][-4:]
    for state, move in zip(late, review["moves"][-4:], strict=True):
        values = duel.solve(state, all_moves=True).moves
        gain = max(values.values()) - values[Card(move["played"]["card"])]
        assert (move["exact"], move["best"]["points"] - move["played"]["points"]) == (True, gain)


@pytest.mark.parametrize(("reshuffle", "later"), [(True, [None, None]), (False, [3, 4])])
def test_a_duel_view_names_the_deal_whose_hands_it_exchanges(api, tmp_path, reshuffle, later):
    tokens, told = api.table("duel", rules={"reshuffle": reshuffle, "target": 10_000}), []
    with Table(path=tmp_path / "tables.sqlite", name=tokens[0][:12]) as table:
        for _ in range(7):
            told.append(api.state(tokens[0])["view"]["exchanges"])
            for _ in range(54):
                step(table)
    assert told == [None, None, 1, 2, *later, 5]


def test_a_key_gives_the_tokens_that_it_always_gave(api):
    """Those of the seats were made by commit 2957a93. No token follows from a table's name."""
    table = {"game": "duel", "players": [{"name": "Ann"}, {"bot": "rules"}], "key": "k" * 32}
    made = api.call("tables", None, table, 201)
    assert made == {
        "tokens": ["T-qDmau6PXO05S6AxyMt0XYIOSdEVK1uPeS5", None],
        "spectator": "T-qDmau6PXO0ORYL23-pZmeqxh44KjAd1xzm",
    }


@pytest.fixture
def quick_clock(monkeypatch):
    """Five seconds pass in a tenth of one."""
    from trickbit.server import _rooms

    clock = _rooms.Clock
    monkeypatch.setattr(_rooms, "Clock", lambda version, s, ring: clock(version, s / 50, ring))


def test_a_bot_stands_in_when_time_runs_out_also_after_a_restart(run_app, quick_clock):
    with run_app() as api:
        tokens = api.table("duel", move_seconds=5)
        api.table("duel", move_seconds=4.9, status=422)
    with run_app() as api:
        state = api.wait(tokens[0], lambda state: state["version"] >= 2)
        seat = state["updates"][0]["events"][-1]["leader"]
        assert state["updates"][1]["events"] == [
            {"type": "timed_out", "seat": seat},
            {"type": "handed_over", "seat": seat, "bot": "search"},
        ]
        api.wait(tokens[0], lambda state: state["view"]["history"])
        assert api.send(tokens[seat], "take_back", "back")["events"][0]["type"] == "taken_back"


def test_the_clock_is_the_turns_own_and_a_spectator_does_not_start_it(api):
    def seconds_left(token):
        return api.call("seat?live=true", token)["seconds_left"]

    made = api.call("tables", None, {"game": "duel", "players": NAMED, "move_seconds": 600}, 201)
    tokens, spectator = made["tokens"], made["spectator"]
    assert seconds_left(spectator) is None
    waiting = tokens[1 - api.state(tokens[0])["view"]["turn"]]
    api.wait(waiting, lambda _: seconds_left(spectator) < 599.7)
    before = seconds_left(spectator)
    api.send(waiting, "hand_over", "away"), api.send(waiting, "take_back", "back")
    assert seconds_left(spectator) <= before
    api.step(tokens)
    rooms = api.client.app.state.service._rooms
    assert [room.clock.version for room in rooms.values()] == [3]
    api.send(waiting, "resign", "enough")
    assert (seconds_left(spectator), rooms) == (None, {})


def is_russian(text):
    return bool(re.search("[а-я]", text)) and not re.search("[a-z]{3}", text)


def test_an_error_has_its_own_code_and_fields_and_a_text_in_the_askers_language(api):
    tokens = api.table()
    token, state = api.on_turn(tokens)
    body = {"type": "play", "id": "a", "action": "AD", "version": 3}

    def refusal(query="", **headers):
        route, headers = f"/api/seat/commands{query}", bearer(token) | headers
        return api.client.post(route, json=body, headers=headers).json()

    english = refusal()
    assert (english["code"], english["fields"]) == ("outdated", {"given": 3, "version": 0})
    assert english["text"] == english["message"]
    body |= {"version": 0, "action": next(c for c in state["view"]["hand"] if c != "AD")}
    english, russian = refusal(), refusal("?lang=ru")
    assert (english["error"], english["fields"]["seat"]) == ("illegal", state["view"]["seat"])
    assert english["code"] != "illegal"
    assert is_russian(russian["text"])
    assert russian | {"text": english["text"]} == english
    for accepted, answer in [
        ("ru-RU,ru;q=0.9,en;q=0.8", russian),
        ("en;q=0.2, de, ru;q=0.5", russian),
        ("ru;q=0, de", english),
        (";q=x,,ru;q=nan", english),
    ]:
        assert refusal(**{"Accept-Language": accepted}) == answer
    assert refusal("?lang=en", **{"Accept-Language": "ru"}) == english
    for route, status in (("seat?lang=ru", 401), ("nothing?lang=ru", 404)):
        assert is_russian(api.call(route, status=status)["text"])


def test_events_and_evidence_come_in_the_askers_language(api):
    tokens = api.table("duel", players=NAMED)
    played = api.step(tokens)["events"][0]
    state = api.call("seat?lang=ru&since=0", tokens[0])
    (event,) = state["updates"][0]["events"]
    assert state["names"] == ["Аня", "Игрок 1"]
    assert is_russian(event["text"])
    assert state["names"][played["seat"]] in event["text"]
    assert [word for word in event["words"] if type(word) is dict] == [{"card": played["card"]}]
    hand = {"hand": ["QC", "QS", "QH", "QD"], "partial": True}
    verdict = api.call("kozel/check?lang=ru", None, hand)
    assert (verdict["redeal"], is_russian(verdict["findings"][0]["text"])) == (True, True)
    assert api.call("kozel/check", None, hand | {"hand": ["QC"]})["redeal"] is None
    api.call("kozel/check", None, hand | {"partial": False}, 422)


@pytest.mark.parametrize("asker", range(4))
def test_the_adviser_follows_a_real_deal_from_any_seat(api, rng, asker):
    hands = [Hand.from_bits(int(bits)) for bits in kozel.batch.deal(1, seed=asker)[0]]
    state = kozel.State(hands, barred_teams=(1,))
    deal = {
        "hand": [*map(str, hands[asker])],
        "leader": -asker % 4,
        "penalties": [4, 10],
        "eggs": 1,
    }
    us = asker % 2
    while True:
        card = None if state.is_over else rng.choice(list(state.legal()))
        if card is None or len(state.history) % 7 < 2 or len(state.history) < 4:
            told = api.call("kozel/advise", None, deal | {"played": [*map(str, state.history)]})
            assert told["players"] == [(seat - asker) % 4 for seat in state.players]
            assert told["points"] == [state.points[us], state.points[1 - us]]
            assert Hand(told["hand"]) == state.hands[asker]
            if card is None:
                break
            assert told["turn"] == (state.turn - asker) % 4
            assert state.legal() <= Hand(told["playable"])
            assert (told["advice"] is not None) == (state.turn == asker)
            if advice := told["advice"]:
                assert Hand([move["card"] for move in advice["moves"]]) == state.legal()
                assert all(chances[0] == 0 for chances in advice["trumps"].values())
            else:
                assert not Hand(told["playable"]) & hands[asker]
        state.play(card)
    assert (told["turn"], told["playable"], told["advice"]) == (None, [], None)


def test_the_adviser_refuses_what_cannot_have_happened(api):
    deal = {"hand": ["QC", "JS", "AC", "9C", "AS", "KH", "8H", "TD"], "leader": 1}
    refusal = api.call("kozel/advise?lang=ru", None, deal | {"played": ["AS"]}, 422)
    assert (refusal["code"], is_russian(refusal["text"])) == ("not_your_turn", True)
    assert api.call("kozel/advise", None, deal | {"first_deal": True})["playable"] == ["AD"]
    for wrong in (
        {"hand": ["QC"]},
        {"penalties": [0, 500]},
        {"penalties": [12, 0]},
        {"eggs": 10**9},
    ):
        api.call("kozel/advise", None, deal | {"leader": 0} | wrong, 422)


def test_the_adviser_never_guesses_the_trump(api):
    deal = {"hand": ["QC", "JS", "AC", "9C", "AS", "KH", "8H", "TD"], "leader": 1}
    for rules, first_deal in (({"trump": "leader"}, False), ({"first_trump": "jack"}, True)):
        asked = deal | {"rules": rules, "first_deal": first_deal}
        refusal = api.call("kozel/advise?lang=ru", None, asked, 422)
        assert (refusal["code"], is_russian(refusal["text"])) == ("no_trump", True)
        assert "AH" in api.call("kozel/advise", None, asked | {"trump": "H"})["trumps"]
    asked = deal | {"rules": {"trump": "leader", "first_trump": "spades"}, "first_deal": True}
    assert "AS" in api.call("kozel/advise", None, asked)["trumps"]


def test_only_so_many_threads_think_at_once_and_each_gets_its_turn(api, monkeypatch):
    from trickbit.server import _tasks

    monkeypatch.setattr(_tasks, "_LONGEST_WAIT", PATIENCE)
    cores, thinking, most, together = _tasks.Cores(2), set(), [], threading.Barrier(6)
    shares = {cores.share()}

    def think(name):
        together.wait()
        for _ in range(20):
            cores.take()
            thinking.add(name)
            threading.Event().wait(0.001)
            most.append(len(thinking))
            shares.add(cores.share())
            thinking.remove(name)
        cores.give_back()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(think, range(6)))
    assert (len(most), max(most)) == (120, 2)
    assert (min(shares), max(shares)) == (2 / 6, 1)
