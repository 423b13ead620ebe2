"""The one card parser: what it reads, what it refuses and why."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import cards as model
from trickbit import Card, Hand, Suit, TrickbitError, kozel
from trickbit._core.cards import as_cards

POOR = "AS 8S 7S 8H 7H 9D 8D 7D"
MIXED = "AS TS KH QH 9D 8D JC 7C"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *[
            (text, POOR)
            for text in (
                "♠A 8 7 ♥8 7 ♦9 8 7",
                "♠A87 ♥87 ♦987",
                "♠A87♥87♦987",
                "♠ A87 ♥ 87 ♦ 987 ♣",
                "♠ A-8-7, ♥ 8-7, ♦ 9-8-7, ♣ —",
                "♠: A, 8, 7; ♥: 8, 7; ♦: 9, 8, 7",
                "♠A87/♥87/♦987",
                "S A87 H 87 D 987 C -",
                "S: A87 H: 87 D: 987",
                "SA87 H87 D987",
                "A87♠ 87♥ 987♦",
                "A 8 7 ♠ 8 7 ♥ 9 8 7 ♦",
                "A87s 87h 987d",
                "п Т87 ч 87 б 987",
                "п т87 ч 87 б 987",
                "П Т87 Ч 87 Б 987",
                "п Т 8 7 ч 8 7 б 9 8 7 т",
                "Т87п 87ч 987б",
                "♠т87 ♥87 ♦987",
                "A87.87.987.",
                "A87.87.987.-",
                "Т87.87.987.",
                "3. a87.87.987.",
                "SA S8 S7 H8 H7 D9 D8 D7",
                "sa, s8, s7, h8, h7, d9, d8, d7",
                "A ♠ 8 ♠ 7 ♠ 8 ♥ 7 ♥ 9 ♦ 8 ♦ 7 ♦",
                "♠ A ♠ 8 ♠ 7 ♥ 8 ♥ 7 ♦ 9 ♦ 8 ♦ 7",
                "туз пик, 8 пик, 7 пик, 8 червей, 7 червей, 9 бубей, 8 бубей и 7 бубей",
                "Туз, восьмёрка и семерка пик; 8 и 7 червей; девять, восемь, семь бубён.",
                "пики: туз, 8, 7; черви: 8, 7; буби: 9, 8, 7",
                "пики — Т 8 7, червы — 8 7, бубны — 9 8 7, трефы — ",
                "пиковый туз, 8 пик, 7 виней, червовая 8, 7ч, 9б, бубновая восьмерка, 7бубей",
                "the ace, eight and seven of spades, 8 and 7 of hearts, 9 8 7 of diamonds",
                "А♠ 8♠ 7♠ 8❤️ 7❤ 9♦️ 8♦ 7♦",
                "АS 8S 7S 8Н 7н 9D 8D 7D",
                "ＡＳ ８Ｓ 7S 8H 7H 9D 8D 7D",
                "🂡 🂨 🂧 🂸 🂷 🃉 🃈 🃇",
                "1. AS 8S 7S 8H 7H 9D 8D 7D",
                "№7 «AS, 8S, 7S, 8H, 7H, 9D, 8D, 7D».",
                "1) AS 2) 8S 3) 7S 4) 8H 5) 7H 6) 9D 7) 8D 8) 7D",
                "AS-8S-7S-8H-7H-9D-8D-7D",
                "['AS', '8S', '7S', '8H', '7H', '9D', '8D', '7D']",
                "\u200eAS\u200f 8S 7S 8H 7H 9D 8D 7D!",
            )
        ],
        *[
            (text, MIXED)
            for text in (
                "♠A10 ♥KQ ♦98 ♣J7",
                "AT.KQ.98.J7",
                "A10.KQ.98.J7",
                "п Т10 ч КД б 98 т В7",
                "пТ10 чКД б98 тВ7",
                "Т10п КДч 98б В7т",
                "Тп 1Оп Kч Дч 9б 8б Bт кочерга",
                "тп 10п кч дч 9б 8б вт семерка треф",
                "Т пик, 10 пик, К червей, Д червей, 9 бубен, 8 бубен, В крестей, 7 треф",
                "SA ST HK HQ D9 D8 CJ C7",
            )
        ],
        ("A♥, 10♥, K♥, 9♥, 8♥, Q♥, J♥ и 7♦", "AH TH KH 9H 8H QH JH 7D"),
        ("п - КТ, ч - ДТ", "KS AS QH AH"),
        ("КS Ат", "KS AC"),
        ("шоха", "6C"),
        ("7ка пик, 8-ка червей", "7S 8H"),
        ("7 8 в пик, к д червей", "7S 8S JS KH QH"),
        ("туз, К и В пик", "AS KS JS"),
        ("♠: 8,9 ♥: 9 ♦: A ♣: -", "8S 9S 9H AD"),
        ("Д тр, 🔟♥️", "QC TH"),
        ("♠ A8, ♣ нет", "AS 8S"),
        ("AS 8S?", "AS 8S"),
        ("A.K.Q.J", "AS KH QD JC"),
        ("10. 9. 8 пик", "TS 9S 8S"),
        ("10. 9, 8 пик", "9S 8S"),
        ("red joker и чёрный джокер", "RJ BJ"),
        ("♠A8♥", "AS 8H"),
        ("A♠ Т♥", "AS AH"),
        (" ,; ", ""),
    ],
)
def test_cards_as_people_write_them(text, cards):
    assert [str(card) for card in as_cards(text)] == cards.split()
    assert Hand(text) == Hand(cards)


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        ("AS 8X", "unknown_card", "8X"),
        ("cash", "unknown_card", "cash"),
        ("AS? 8S", "unknown_card", "AS?"),
        ("♠A8?", "unknown_card", "♠A8?"),
        ("7 да 8 пик", "unknown_card", "да"),
        ("7 8 пик и т.п.", "unknown_card", "и"),
        ("нет туза пик", "unknown_card", "нет"),
        ("туз с королём пик, 10 9 8 пик", "ambiguous_word", "с"),
        ("туз пик, 7 8 9 в червях", "ambiguous_word", "в"),
        ("7 8 9 в черви", "ambiguous_word", "в"),
        ("В червях 7 8 9", "ambiguous_word", "В"),
        ("10 пик, а 7 8 червей", "ambiguous_word", "а"),
        ("A king of spades", "ambiguous_word", "A"),
        ("king and a seven of spades", "ambiguous_word", "a"),
        ("В.Ч. Тп 7п", "ambiguous_label", "В.Ч."),
        ("В Ч: Тп 7п", "ambiguous_order", "Ч"),
        ("Тк Дк 7п", "ambiguous_king", "Тк"),
        ("8п 7к", "ambiguous_king", "7к"),
        ("♠ 8, 9 ♥ 7 ♦ A ♣", "ambiguous_order", "♣"),
        ("...", "unknown_card", "..."),
        ("\ud800", "unknown_card", "\ud800"),
        ("AS K QH", "no_suit", "K"),
        ("7 A♠ 8♠ 8♥ 7♥", "no_suit", "7"),
        ("7, A♠, 8♠, 8♥, 7♥", "no_suit", "7"),
        ("A87.87.987", "no_suit", "A87"),
        ("8.87.987.K.", "no_suit", "8"),
        ("♠", "no_rank", "♠"),
        ("♠A87 ♥ ♦987", "no_rank", "♥"),
        ("п т 8 7 ч 8 7 б 9 8 7", "no_rank", "п"),
        ("пиковый туз, 8 и 7 червей, 9 бубей, 8 треф", "no_rank", "треф"),
        ("♠A 8 7♥ 9", "ambiguous_order", "7♥"),
        ("П 87 Ч 87 Т К9", "ambiguous_ace", "Т"),
        ("♠A87 ♥87 т 98", "ambiguous_ace", "т"),
        ("А♠ Т♠", "ambiguous_ace_or_ten", "Т♠"),
        ("♠QТ8", "ambiguous_ace_or_ten", "♠QТ8"),
        ("ТС", "ambiguous_ace_or_ten", "ТС"),
        ("T пик", "ambiguous_ten_or_ace", "T"),
        ("♠ A K D 8 7", "ambiguous_queen", "D"),
        ("♠7-10", "ambiguous_range", "♠7"),
        ("7S-AS", "ambiguous_range", "7S"),
        ("KC: AS 8S", "ambiguous_label", "KC"),
        ("joker", "ambiguous_joker", "joker"),
    ],
    ids=ascii,
)
def test_a_refusal_has_a_code_and_points_at_its_word(text, code, word):
    with pytest.raises(TrickbitError) as caught:
        Hand(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.fields["text"]) == (code, word)
    assert text[error.fields["position"] - 1 :].startswith(word)


def test_the_top_cards_name_follows_the_deck():
    assert Card("Кочерга") == Card("7C")
    assert Hand(kozel.Rules(ranks="6789TJQKA")._for_deck("Кочергу, 7т")) == Hand("6C 7C")


@pytest.mark.parametrize(
    ("suit", "names"),
    [
        (Suit.CLUBS, "трефы треф крести Крестей т Т С club"),
        (Suit.SPADES, "пики пика вини пиковый ПИК"),
        (Suit.HEARTS, "червы черви червей ❤️ Н hearts"),
        (Suit.DIAMONDS, "бубны буби бубей бубён бубна"),
    ],
)
def test_the_names_of_suits(suit, names):
    assert {Suit(name) for name in names.split()} == {suit}


hands = st.lists(st.sampled_from([n for n in model.ALL if n not in model.JOKERS]), unique=True)
RUSSIAN = str.maketrans("JQKACSHD", "ВДКТтпчб")
SIGNS = str.maketrans("CSHD", "♣♠♥♦")


@given(hands.filter(bool), st.sampled_from([{}, SIGNS, RUSSIAN]), st.sampled_from(["", " "]))
def test_any_hand_grouped_by_suit(names, script, gap):
    def spelt(text):
        return text.replace("T", "10").translate(script)

    held = {suit: [name[0] for name in names if name[1] == suit] for suit in "SHDC"}
    held_suits = {suit: gap.join(ranks) for suit, ranks in held.items() if ranks}
    assert Hand(".".join(map("".join, held.values()))) == Hand(names)
    assert Hand(spelt(" ".join(f"{s} {ranks}" for s, ranks in held_suits.items()))) == Hand(names)
    assert Hand(spelt(", ".join(f"{ranks} {s}" for s, ranks in held_suits.items()))) == Hand(names)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["10", "1", "0", *"29TtjQkAaB\x12"]),
            st.sampled_from([*"CSHDcshd♠♡♢♣♤♥♦♧♨☠J", ""]),
            st.sampled_from(["", " ", ",", ", ", "  "]),
        ).map("".join),
        max_size=5,
    ).map("".join)
)
def test_clean_text_means_the_same_in_cpp_and_in_python(text):
    def outcome(given):
        try:
            return as_cards(given), Hand(given)
        except TrickbitError as error:
            return error.code

    assert outcome(text) == outcome(text + "\u200b")  # which C++ leaves to Python
