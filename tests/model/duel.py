from model.cards import JOKERS, value


def score(lead, reply):
    """The leader's and the responder's points, then their bonuses."""
    if lead in JOKERS or reply in JOKERS:
        return 0, 0, 0, 0
    same_suit = lead[1] == reply[1]
    same_colour = (lead[1] in "HD") == (reply[1] in "HD")
    gap = abs(value(lead) - value(reply))
    if value(reply) > value(lead):
        return (0, 10, 0, gap) if same_suit else (4, 6, 0, gap) if same_colour else (5, 5, 0, gap)
    if value(reply) == value(lead):
        return (7, 3, 0, 0) if same_colour else (8, 2, 0, 0)
    return (9, 1, gap, 0) if same_suit else (10, 0, gap, 0)
