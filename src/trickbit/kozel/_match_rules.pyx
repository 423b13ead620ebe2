"""The house rules of a Kozel match, in their C++ form."""

cimport cython

from trickbit._core.cards cimport card_index, make_card, make_hand
from trickbit._core.cpp cimport holds
from trickbit.kozel._rules_core cimport Setup

cdef dict TRUMP_RULES = {
    "clubs": <int>TrumpRule.kClubs,
    "spades": <int>TrumpRule.kSpades,
    "hearts": <int>TrumpRule.kHearts,
    "diamonds": <int>TrumpRule.kDiamonds,
    "face_up": <int>TrumpRule.kFaceUp,
    "face_up_anew": <int>TrumpRule.kFaceUpAnew,
    "leader": <int>TrumpRule.kLeader,
    "jack": <int>TrumpRule.kJack,
}
cdef dict EGGS_RULES = {
    "nothing": <int>Eggs.kNothing, "double": <int>Eggs.kDouble, "add": <int>Eggs.kAdd
}


def after_eggs(rule, int eggs, int penalty):
    return c_after_eggs(<Eggs><int>EGGS_RULES[rule], eggs, penalty)


@cython.final
cdef class DealTerms:
    """What a match's rules make of a deal that seat 0 leads, whatever its cards."""

    cdef readonly object catch_penalty, barred_teams, first_lead, shown

    def __cinit__(self, rules, bint is_first):
        cdef CDealTerms terms = match_rules(rules).terms(is_first, 0)
        self.catch_penalty = terms.catch_penalty
        self.barred_teams = tuple([team for team in range(2) if holds(terms.barred, team)])
        self.first_lead = make_card(terms.first_lead)
        self.shown = make_hand(terms.shown)


cdef MatchRules match_rules(source) except *:
    cdef MatchRules rules
    cdef Setup setup = Setup(source, 0)
    rules.play = setup.rules
    rules.policy = setup.policy
    rules.trump = <TrumpRule><int>TRUMP_RULES[source.trump]
    rules.eggs = <Eggs><int>EGGS_RULES[source.eggs]
    rules.eggs_keep_leader = source.eggs_keep_leader
    rules.target = source.target
    rules.first_trump = <TrumpRule><int>TRUMP_RULES[source.first_trump or source.trump]
    rules.first_leader = card_index(source.first_leader)
    rules.first_lead_forced = source.first_lead_forced
    rules.first_bars_both = source.first_bars_both
    rules.first_catch_loses = source.first_catch_loses
    rules.on_request = source.redeal_on_request
    rules.limit = -1 if source.redeal_limit is None else source.redeal_limit
    rules.fine = source.redeal_penalty
    rules.fine_at = source.redeal_penalty_at
    rules.new_trump = source.redeal_new_trump
    return rules
