# Testimony's numbers. Tune edits all of them, and so does --set testimony.PATH=VALUE.
version: 1

# margin              the main path aims at resistance + margin, so it follows when the resistance moves
# sketchy_percent     the chance that the dealer reaches for a SKETCHY card
# trap_percent        the chance that a hand of another type holds a trap as well
# shortest_win        hands whose best line takes fewer turns are not dealt
# random_win_percent  hands that random play wins more often are not dealt
# brute_force         some winning line must refute nothing
# types               relative weights
difficulties:
  tutorial:
    resistance: 20
    turns: 5
    cards_per_turn: 3
    shortest_win: 1
    random_win_percent: 100
    concerns: 2
    counters: 1
    margin: 12
    sketchy_percent: 5
    trap_percent: 0
    brute_force: false
    types: {trap: 5, counter_heavy: 5, corroboration: 40, eat_the_contest: 10, tight_margins: 35, scrutiny: 5}
  easy:
    resistance: 25
    turns: 5
    cards_per_turn: 3
    shortest_win: 1
    random_win_percent: 100
    concerns: 2
    counters: 2
    margin: 13
    sketchy_percent: 10
    trap_percent: 15
    brute_force: true
    types: {trap: 15, counter_heavy: 10, corroboration: 30, eat_the_contest: 15, tight_margins: 25, scrutiny: 5}
  normal:
    resistance: 35
    turns: 6
    cards_per_turn: 3
    shortest_win: 1
    random_win_percent: 100
    concerns: 3
    counters: 2
    margin: 13
    sketchy_percent: 20
    trap_percent: 35
    brute_force: true
    types: {trap: 25, counter_heavy: 15, corroboration: 20, eat_the_contest: 15, tight_margins: 15, scrutiny: 10}
  hard:
    resistance: 45
    turns: 6
    cards_per_turn: 3
    shortest_win: 1
    random_win_percent: 100
    concerns: 3
    counters: 3
    margin: 10
    sketchy_percent: 25
    trap_percent: 60
    brute_force: false
    types: {trap: 25, counter_heavy: 20, corroboration: 10, eat_the_contest: 15, tight_margins: 15, scrutiny: 15}
  expert:
    resistance: 50
    turns: 6
    cards_per_turn: 3
    shortest_win: 1
    random_win_percent: 100
    concerns: 4
    counters: 3
    margin: 10
    sketchy_percent: 30
    trap_percent: 85
    brute_force: false
    types: {trap: 25, counter_heavy: 20, corroboration: 5, eat_the_contest: 15, tight_margins: 15, scrutiny: 20}

rules:
  scrutiny_cap: 5
  contested_percent: 50  # what a contested card keeps, rounded up
  corroboration_percent: 25
  minor_scrutiny: 1
  sketchy_scrutiny: 1
  hide_counters: false  # true shows a counter only once AURA has raised it

dealer:
  hand_size: 6
  power_percent: 100  # scales every card's power range
  near_miss_percent: 60  # spare places that go to a card with a MINOR conflict against the main path
  trap_lure: 3  # the most by which a trap outshines the strongest main path card
  margin_spread_percent: 45  # how likely a margin is, against one a point nearer the aim
  tries: 5000

fairness:
  main_path_cards: 4
  margin_low: 10
  margin_high: 15
  mean_tolerance: 1.5
  distinct_cards: 2
  tight_overkill: 2
  heavy_counters_low: 3
  heavy_counters_high: 4
  variety_percent: 95

# Minutes from the end of one claim to the start of the other. A pair takes the worse of its two grades.
contradictions:
  asleep_awake: {major_below: 3, minor_up_to: 10}
  drowsy_alert: {major_below: 0, minor_up_to: 4}
  between_rooms: {major_below: 1, minor_up_to: 2}
  from_home:
    COFFEE_SHOP: {major_below: 10, minor_up_to: 15}
    GYM: {major_below: 20, minor_up_to: 30}
    WORK: {major_below: 25, minor_up_to: 40}
  elsewhere: {major_below: 20, minor_up_to: 30}
  rooms: [BEDROOM, KITCHEN, LIVING_ROOM, BATHROOM]
  waking_states: [AWAKE, ALERT, ACTIVE]

players:
  misread_percent: 40  # the chance that the novice overlooks a card's claim and trust

# A win starts at the first grade and steps down. Avoidable scrutiny costs more than slowness ever can.
grading:
  any_scrutiny: 3
  slow_turns: 2
  letters: [S, A, B, C, D, E]

week: [easy, easy, normal, normal, hard, hard, expert]

# Targets of your own, such as "normal: random_win<45%". Tune and `workbench check` show them beside the spec's.
goals: []
