"""Your own metrics and bots. Commands, the server and `wb.load` run this file from the design folder."""

import workbench as wb


@wb.metric("testimony", label="Best line eats a counter")
def eats(hand):
    return any(turn.contested for turn in hand.best_line)


@wb.bot("testimony")
def timid(view, rng):
    return view.legal[0]
