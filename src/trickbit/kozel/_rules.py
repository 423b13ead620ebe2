"""Kozel's house rules and presets, and where a match resumes."""

import dataclasses
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, ClassVar, Self

from trickbit._base import checks
from trickbit._base.arguments import SuitLike
from trickbit._base.card_words import with_six_on_top
from trickbit._base.checks import one_of, refuse_unknown
from trickbit._base.errors import TrickbitError, placed
from trickbit._base.message import Message, phrase
from trickbit._base.once import made_once
from trickbit._base.suit import Suit, as_suit
from trickbit._core.cards import Card, Hand
from trickbit._game import rules as base
from trickbit._game.rules import RulesBase, changed_options, field_names
from trickbit.kozel._deck import DECKS

FIXED_TRUMPS = tuple(suit.name.lower() for suit in Suit)
TRUMP_RULES = (*FIXED_TRUMPS, "face_up", "face_up_anew", "leader")
EGGS_RULES = ("nothing", "double", "add")
LARGEST_PENALTY = 100
_MOST_REDEALS = 1000


@made_once
@dataclass(frozen=True, kw_only=True)
class Start(base.Start):
    """Where a match resumes.

    Attributes:
        deal: The number of the next deal. The rules of deal 1 apply only to that number.
        penalties: By team.
        leader: Who leads that deal; None is seat 0. In deal 1 a card decides.
        eggs: The 60-60 deals in a row that will raise the next penalty.
    """

    __module__ = "trickbit.kozel"

    penalties: tuple[int, int] = (0, 0)
    leader: int | None = None
    eggs: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(
            self, "penalties", checks.pair(self.penalties, "penalties", LARGEST_PENALTY)
        )
        object.__setattr__(self, "eggs", checks.integer(self.eggs, "eggs", 0, base.LAST_DEAL))
        if self.eggs >= self.deal:
            raise TrickbitError(
                phrase("{eggs} eggs cannot come before deal {deal}", eggs=self.eggs, deal=self.deal)
            )
        if self.leader is not None:
            object.__setattr__(self, "leader", checks.integer(self.leader, "leader", 0, 3))
            if self.deal == 1:
                raise TrickbitError(
                    phrase("a card decides who leads deal 1, so leader needs a later deal")
                )


@made_once
@dataclass(frozen=True, kw_only=True)
class Redeal:
    """The hands that call for a re-deal.

    Attributes:
        min_points: A hand with fewer card points; 0 turns this off.
        four_queens: A hand with all four queens.
        suit_length: A hand with this many ordinary cards of one suit; 0 turns this off.
        count_trump_suit: Whether the ordinary cards of the trump suit can make a long suit.
        top_trumps: A hand with the four highest trumps.
        team_queens: A team with all four queens.
    """

    __module__ = "trickbit.kozel"

    min_points: int = 13
    four_queens: bool = True
    suit_length: int = 5
    count_trump_suit: bool = True
    top_trumps: bool = False
    team_queens: bool = False

    def __post_init__(self) -> None:
        for name, most in (("min_points", 120), ("suit_length", 9)):
            object.__setattr__(self, name, checks.integer(getattr(self, name), name, 0, most))
        for name in ("four_queens", "count_trump_suit", "top_trumps", "team_queens"):
            object.__setattr__(self, name, checks.flag(getattr(self, name), name))

    def __repr__(self) -> str:
        return f"kozel.Redeal({changed_options(self)})"


@made_once
@dataclass(frozen=True, kw_only=True)
class Rules(RulesBase):
    """A table's rules. `Rules()` is the preset `default`.

    Attributes:
        ranks: The deck: "6TJQKA", "69TJQKA", "689TJQKA", "789TJQKA" or "6789TJQKA".
        catch_penalty: What the queen's team takes for a catch; 0 plays without the catch.
        safe_points: The fewest card points with which a loser takes 2 penalties, not 4.
        redeal: The re-deal policy; None never deals again.
        target: The penalties that lose the match.
        trump: "clubs", "spades", "hearts" or "diamonds"; "face_up", turned up from the leader's
            cards; "face_up_anew", which deals again if the top card or QC shows; or "leader",
            who names it.
        eggs: What each 60-60 does to the next penalty: "double", "add" (2) or "nothing".
        eggs_keep_leader: After 60-60, the same seats deal and lead again.
        first_trump: As `trump`, for deal 1, or "jack": the holder of JC names it. None is `trump`.
        first_leader: The card whose holder leads deal 1.
        first_lead_forced: He must open with that card.
        first_bars_both: In deal 1, both teams are barred from leading trumps.
        first_catch_loses: In deal 1, a catch costs 12 and loses the match.
        redeal_on_request: Every seat is asked, and one with a reason may claim the re-deal.
        redeal_limit: After so many re-deals in a row the deal stands; None is no limit.
        redeal_penalty: What the dealer's team takes at re-deal number `redeal_penalty_at` in a row.
        redeal_penalty_at: See `redeal_penalty`.
        redeal_new_trump: A trump that a seat names is named anew after a re-deal.
    """

    __module__ = "trickbit.kozel"

    game: ClassVar[str] = "kozel"
    seats: ClassVar[int] = 4

    ranks: str = "789TJQKA"
    catch_penalty: int = 4
    safe_points: int = 31
    redeal: Redeal | None = dataclasses.field(default=Redeal())
    target: int = 12
    trump: str = "clubs"
    eggs: str = "double"
    eggs_keep_leader: bool = True
    first_trump: str | None = None
    first_leader: str = "AD"
    first_lead_forced: bool = True
    first_bars_both: bool = True
    first_catch_loses: bool = True
    redeal_on_request: bool = False
    redeal_limit: int | None = None
    redeal_penalty: int = 0
    redeal_penalty_at: int = 1
    redeal_new_trump: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.ranks, str) or self.ranks not in DECKS:
            raise TrickbitError(
                phrase(
                    "ranks must be one of {allowed}, not {given}",
                    allowed=", ".join(DECKS),
                    given=checks.brief(self.ranks),
                )
            )
        if not isinstance(self.redeal, Redeal | None):
            raise TypeError(f"redeal must be a Redeal or None, not {checks.brief(self.redeal)}")
        for name, check in _CHECKS.items():
            if (value := getattr(self, name)) is not None or name not in _OPTIONAL:
                object.__setattr__(self, name, check(value, name))
        if contradiction := self._contradiction():
            raise TrickbitError(contradiction)

    def _contradiction(self) -> Message | None:
        def fault(code: str, template: str, **fields: object) -> Message:
            return Message(code, template, **vars(self), **fields)

        if self.first_leader[0] not in self.ranks:
            template = "first_leader is {first_leader}, which ranks {ranks} leave out"
            return fault("leader_not_in_deck", template)
        for name in _PROCEDURES if self.redeal is None else ():
            if getattr(self, name) != getattr(Rules, name):
                return fault("redeal_off", "{option} is set, but redeal is off", option=name)
        if self.redeal_penalty_at != 1 and not self.redeal_penalty:
            return fault("no_redeal_penalty", "redeal_penalty_at is set, but redeal_penalty is 0")
        limit = self.redeal_limit
        if self.redeal_penalty and limit is not None and self.redeal_penalty_at > limit:
            return fault(
                "penalty_past_limit",
                "redeal_penalty_at is {redeal_penalty_at}, "
                "which redeal_limit {redeal_limit} never lets happen",
            )
        if self.redeal_new_trump and {self.trump, self.first_trump} <= {*FIXED_TRUMPS, None}:
            return fault("trump_fixed", "redeal_new_trump is set, but trump is fixed as {trump}")
        return None

    @staticmethod
    def preset(name: str) -> "Rules":
        """The rules named "default", "clubs32", "shoha32" or "tula"."""
        if not isinstance(name, str) or name not in PRESETS:
            raise TrickbitError(
                phrase(
                    "unknown preset {given}: choose from {presets}",
                    given=checks.brief(name),
                    presets=", ".join(PRESETS),
                )
            )
        return PRESETS[name]

    def to_dict(self) -> dict[str, Any]:
        """The game's name and every option, as JSON values."""
        return super().to_dict() | {"redeal": self.redeal and dict(vars(self.redeal))}

    def __repr__(self) -> str:
        name, changes = self._nearest_preset()
        changed = ", ".join(f"{key}={getattr(self, key)!r}" for key in changes)
        return f"kozel.Rules.preset({name!r})" + (f".replace({changed})" if changed else "")

    @property
    def deck(self) -> Hand:
        """All the cards."""
        return DECKS[self.ranks].cards

    @property
    def hand_size(self) -> int:
        """The cards in a whole hand."""
        return len(self.ranks)

    @property
    def top_card(self) -> Card:
        """The highest trump, «кочерга»."""
        return DECKS[self.ranks].top_card

    @property
    def _turns_up(self) -> bool:
        return not {self.trump, self.first_trump}.isdisjoint(("face_up", "face_up_anew"))

    def _trump(self, given: SuitLike | None = None) -> Suit:
        """The trump of a single deal: the one given, or the rules' fixed one, or else clubs."""
        if given is not None:
            return as_suit(given)
        return as_suit(self.trump) if self.trump in FIXED_TRUMPS else Suit.CLUBS

    def _for_deck(self, text: str) -> str:
        return with_six_on_top(text) if self.ranks.startswith("6") else text

    def _single_deal(self) -> Start:
        return Start(deal=2, leader=0)  # deal 1 has rules of its own

    def _with_catch(self, catch_penalty: int) -> "Rules":
        """These rules with another price for a catch, which deal 1 may have."""
        return self if catch_penalty == self.catch_penalty else _with_catch(self, catch_penalty)

    def _nearest_preset(self) -> tuple[str, list[str]]:
        """The preset that differs least, and the options in which it does."""
        differences = {
            name: [key for key in field_names(Rules) if getattr(self, key) != getattr(preset, key)]
            for name, preset in PRESETS.items()
        }
        return min(differences.items(), key=lambda item: len(item[1]))

    def _fewest(self) -> dict[str, Any]:
        (name, changes), options = self._nearest_preset(), self.to_dict()
        if policy := options["redeal"]:
            usual = dataclasses.asdict(PRESETS[name].redeal or Redeal())
            options["redeal"] = {key: value for key, value in policy.items() if value != usual[key]}
        return {"preset": name} | {key: options[key] for key in changes}

    @classmethod
    def _from_options(cls, options: dict[str, Any]) -> Self:
        policy_keys = [f"redeal.{name}" for name in field_names(Redeal)]
        refuse_unknown(options, [*field_names(cls), "preset", "game", "version"], also=policy_keys)
        preset = cls.preset(one_of(options.pop("preset", "default"), "preset", PRESETS))
        for name in ("redeal", *_OPTIONAL):
            if options.get(name) is False:  # TOML has no null
                options[name] = None
        if (policy := options.get("redeal")) is True:
            options["redeal"] = Redeal()
        elif isinstance(policy, Mapping):
            refuse_unknown([f"redeal.{key}" for key in policy], policy_keys, also=field_names(cls))
            options["redeal"] = dataclasses.replace(preset.redeal or Redeal(), **policy)
        elif policy is not None:
            raise TrickbitError(
                phrase("redeal must be a table or false, not {given}", given=checks.brief(policy))
            )
        return cls(**{name: getattr(preset, name) for name in field_names(cls)} | options)


def require_open(rules: Rules, start: Start) -> None:
    """Refuses a score at which these rules play no deal."""
    if max(start.penalties) >= rules.target:
        raise TrickbitError._of(
            "match_over",
            "start: with penalties {penalties}, the match is over",
            penalties=start.penalties,
        )
    if start.eggs and rules.eggs == "nothing":
        raise TrickbitError._of(
            "no_eggs", "start: under these rules, eggs do not wait for the next penalty"
        )


@lru_cache(maxsize=64)
def _with_catch(rules: Rules, catch_penalty: int) -> Rules:
    return rules.replace(catch_penalty=catch_penalty)


def _trump_rule(value: object, name: str) -> str:
    if isinstance(value, str | Suit):
        with suppress(TrickbitError):
            return as_suit(value).name.lower()
    return one_of(value, name, (*TRUMP_RULES, "jack") if name == "first_trump" else TRUMP_RULES)


def _card_name(value: Any, name: str) -> str:
    try:
        card = Card(value)
    except (TrickbitError, TypeError) as error:
        if isinstance(value, str):
            raise placed(name, error) from None
        template = "{name} must be a card, such as AD, not {given}"
        raise type(error)(phrase(template, name=name, given=checks.brief(value))) from None
    if card.suit is None:
        raise TrickbitError(phrase("{name} cannot be a joker", name=name))
    return str(card)


_OPTIONAL = ("first_trump", "redeal_limit")
_PROCEDURES = (
    "redeal_on_request",
    "redeal_limit",
    "redeal_penalty",
    "redeal_penalty_at",
    "redeal_new_trump",
)
_CHECKS: dict[str, Callable[[Any, str], object]] = {
    "catch_penalty": partial(checks.integer, low=0, high=LARGEST_PENALTY),
    "safe_points": partial(checks.integer, low=1, high=60),
    "target": partial(checks.integer, low=1, high=LARGEST_PENALTY),
    "trump": _trump_rule,
    "eggs": partial(one_of, allowed=EGGS_RULES),
    "first_trump": _trump_rule,
    "first_leader": _card_name,
    "redeal_limit": partial(checks.integer, low=0, high=_MOST_REDEALS),
    "redeal_penalty": partial(checks.integer, low=0, high=LARGEST_PENALTY),
    "redeal_penalty_at": partial(checks.integer, low=1, high=_MOST_REDEALS),
    **{field.name: checks.flag for field in dataclasses.fields(Rules) if field.type is bool},
}

_SHOHA = Rules(
    ranks="689TJQKA",
    safe_points=30,
    redeal=None,
    trump="face_up",
    eggs="nothing",
    eggs_keep_leader=False,
    first_trump="diamonds",
    first_leader="6D",
    first_lead_forced=False,
    first_bars_both=False,
    first_catch_loses=False,
)

PRESETS = {
    "default": Rules(),
    "clubs32": Rules(
        redeal=Redeal(min_points=0, four_queens=False, suit_length=0, team_queens=True)
    ),
    "shoha32": _SHOHA,
    "tula": _SHOHA.replace(
        safe_points=31,
        redeal=Redeal(min_points=0, suit_length=0, top_trumps=True),
        trump="face_up_anew",
        eggs="double",
        first_leader="AD",
    ),
}
