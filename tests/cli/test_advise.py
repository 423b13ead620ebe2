import pytest

from trickbit import bots, kozel, records

HAND, QUICK = "QC JS AC 9C AS KH 8H TD", ("--count", 1, "--seed", 1)


def test_advise_is_the_function_on_the_view_of_the_seat_on_turn(cli):
    found = cli("advise", HAND, "--played", "7S KS", "--played", "AS 8S", *QUICK, "--json").json
    view = kozel.View(HAND, seat=2, history="7S KS AS 8S", barred_teams=[1], screened=True)
    assert bots.advise(view, seed=1, count=1).to_json().items() <= found.items()
    now = cli("advise", HAND.replace("AS", ""), "--played", "7S KS AS 8S", *QUICK, "--json").json
    assert now == found


def test_advise_echoes_what_it_read_and_places_the_trumps(cli):
    out = cli("advise", "Дт Вп Тт 9т Тп Кч 8ч 10б", "--played", "7п Кп Тп 8п", *QUICK).out
    assert "Your hand: Q♣ J♠ A♣ 9♣ K♥ 8♥ 10♦" in out
    assert "Points: we 15, they 0" in out
    # The previous player threw a heart on a trump, and so has none.
    out = cli("advise", HAND, "--played", "JD 7H", *QUICK).out
    assert "On the table: J♦ 7♥" in out
    assert out.splitlines()[-1].endswith(" 0%")


@pytest.mark.parametrize(
    ("options", "teams"),
    [
        ((), [1]),
        (("--barred", "us"), [1]),
        (("--barred", "them"), [0]),
        (("--first-deal",), [0, 1]),
    ],
)
def test_who_is_barred(cli, options, teams):
    found = cli("advise", HAND, "--played", "AD", *options, *QUICK, "--json").json
    assert found["barred_teams"] == teams


def test_face_up_cards_are_known(cli):
    options = ("-p", "shoha32", "-t", "H", "--face-up", "JD 9H", "--played", "AD")
    trumps = cli("advise", HAND, *options, *QUICK, "--json").json["trumps"]
    assert "QS" in trumps
    assert not {"JD", "9H"} & set(trumps)


def test_a_hand_that_would_have_been_dealt_again_is_advised_with_a_warning(cli):
    result = cli("advise", "AS 7S 8S 7H 8H 7D 8D 9D", *QUICK, "--json")
    assert (result.code, result.json["screened"]) == (0, False)
    assert "dealt again" in result.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("QC JS",), "8 cards"),
        ((HAND, "--played", "7S 7S"), "--played: card 2"),
        ((HAND, "--played", "2S"), "2S is not in this deal"),
        ((HAND, "--played", "AS"), "is not on turn now"),
        ((HAND, "--played", "7S KS KH 8S 9S"), "card 3"),
        ((HAND, "--played", "7S KS 9S 8S"), "you have played K♠, so that you were dealt 9 cards"),
        ((HAND, "--played", "7S 7H AS 8S 8H 9S KD"), "not on turn"),
        ((HAND, "--played", "7S 7H AS 8S KH 9H AH 7D 9D 9S"), "you, being on turn, are seat 2"),
        (("JS AC 9C AS KH 8H TD 7H", "--played", "7C QC"), "over"),
        ((HAND, "-p", "tula"), "--trump"),
        ((HAND, "--think-ms", "0"), "--think-ms"),
    ],
)
def test_advise_names_what_cannot_be(cli, arguments, words):
    result = cli("advise", *arguments)
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_review_lists_the_costliest_moves_by_name(cli, tmp_path):
    match, bot = kozel.Match(kozel.Rules(target=2), seed=1), bots.make("kozel", "random", seed=1)
    while not match.is_over:
        match.play(bot.choose(match.view(match.turn)))
    record = records.Record.of(match, players=["Anna", "[red]Boris", "Vera", "Gleb"])
    record.save(tmp_path / "match.json")
    wanted = [mistake.to_json() for mistake in bots.review(record, top=2, count=1)]
    assert len(wanted) == 2
    piped = cli("review", "-", "-n", 2, "--count", 1, "--json", stdin=record.dumps())
    assert piped.json == {"unit": "penalties", "mistakes": wanted}
    out = cli("review", tmp_path / "match.json", "-n", 2, "--count", 1).out
    assert record.players[wanted[0]["seat"]] in out.splitlines()[2]
    assert cli("review", tmp_path / "none.json").code == 2
    assert cli("review", "-", stdin="{").code == 2


def test_the_score_is_given_with_ones_own_team_first(cli):
    found = cli("advise", HAND, "--played", "7S", "--score", "10-4", "--eggs", 1, *QUICK, "--json")
    view = kozel.View(HAND, seat=1, history="7S", barred_teams=[1], screened=True)
    start = kozel.Start(deal=2, penalties=(4, 10), eggs=1)
    assert bots.advise(view, start=start, seed=1, count=1).to_json().items() <= found.json.items()
    assert "the match is over" in cli("advise", HAND, "--score", "12-0").err
    assert "as in 10-4" in cli("advise", HAND, "--score", "ten").err


def test_a_card_left_out_of_the_history_is_not_blamed_on_the_hand(cli):
    hand, played = "QC AC 9C KH 8H", "7S KS AS 8S JS 7D QD 8C KD 9D TD 8D".split()  # noqa: SIM905
    refusals = [
        cli("advise", hand, "--played", " ".join(played[:gap] + played[gap + 1 :]), *QUICK).err
        for gap in range(len(played))
    ]
    assert sum("missing or mistyped" in refusal for refusal in refusals) > 6
    assert not any("yours" in refusal for refusal in refusals)
