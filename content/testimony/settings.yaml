# Testimony's numbers. Tune edits all of them, and so does --set testimony.PATH=VALUE.
version: 1

# margin              the main path aims at resistance + margin, so it follows when the resistance moves
# sketchy_percent     the chance that the dealer reaches for a SKETCHY card
# trap_percent        the chance that a hand of another type holds a trap as well
# preview             what picking cards shows: all, damage (but no contradiction), or none
# shortest_win        hands whose best line takes fewer turns are not dealt
# random_win_*        the band for a hand's chance of being won at random; the dealer builds toward it
# *_rules_percent     the chance that a hand is built to make rules of thumb lose
# answered_percent    the chance that a counter after the first comes with a card that refutes it
# shortcut_percent, searched_percent, one_move_percent   ceilings for the Shortcuts checks; 100 checks nothing.
#                     The best searched rule misses the goals in docs/shortcuts.md, so its ceilings only stop it growing.
# brute_force         some winning line must refute nothing
# types               relative weights
difficulties:
  tutorial:
    resistance: 20
    turns: 4
    cards_per_turn: 2
    preview: all
    shortest_win: 1
    longest_win: 8
    random_win_floor_percent: 70
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    concerns: 2
    counters: 1
    answered_percent: 100
    margin: 12
    sketchy_percent: 5
    trap_percent: 0
    brute_force: false
    types: {trap: 5, counter_heavy: 5, corroboration: 40, eat_the_contest: 10, tight_margins: 35, scrutiny: 5}
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 100
  easy:
    resistance: 25
    turns: 3
    cards_per_turn: 2
    preview: all
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 30
    random_win_percent: 70
    careless_rules_percent: 0
    careful_rules_percent: 0
    concerns: 2
    counters: 2
    answered_percent: 100
    margin: 13
    sketchy_percent: 10
    trap_percent: 15
    brute_force: true
    types: {trap: 15, counter_heavy: 10, corroboration: 30, eat_the_contest: 15, tight_margins: 25, scrutiny: 5}
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 0
  normal:
    resistance: 35
    turns: 2
    cards_per_turn: 2
    preview: damage
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 14
    random_win_percent: 45
    careless_rules_percent: 100
    careful_rules_percent: 0
    concerns: 3
    counters: 2
    answered_percent: 100
    margin: 13
    sketchy_percent: 20
    trap_percent: 30
    brute_force: true
    types: {trap: 25, counter_heavy: 15, corroboration: 20, eat_the_contest: 15, tight_margins: 15, scrutiny: 10}
    shortcut_percent: 60
    searched_percent: 100
    one_move_percent: 0
  hard:
    resistance: 45
    turns: 2
    cards_per_turn: 2
    preview: damage
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 8
    random_win_percent: 16
    careless_rules_percent: 100
    careful_rules_percent: 0
    concerns: 3
    counters: 3
    answered_percent: 50
    margin: 10
    sketchy_percent: 25
    trap_percent: 62
    brute_force: false
    types: {trap: 25, counter_heavy: 20, corroboration: 10, eat_the_contest: 15, tight_margins: 15, scrutiny: 15}
    shortcut_percent: 50
    searched_percent: 97
    one_move_percent: 0
  expert:
    resistance: 50
    turns: 2
    cards_per_turn: 2
    preview: damage
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 6
    careless_rules_percent: 100
    careful_rules_percent: 0
    concerns: 4
    counters: 3
    answered_percent: 30
    margin: 10
    sketchy_percent: 45
    trap_percent: 100
    brute_force: false
    types: {trap: 25, counter_heavy: 20, corroboration: 5, eat_the_contest: 15, tight_margins: 15, scrutiny: 20}
    shortcut_percent: 35
    searched_percent: 82
    one_move_percent: 0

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
  changes: 20000  # small changes tried on one hand, to build it toward its band; 0 only draws and rejects
  tries: 5000
  order_by_id: true  # moving a row of a table changes no deal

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

# The ladder above random play. Each bot is the one before it with more skill.
# look_ahead       0 goes by printed power, 1 works out this turn's damage, and 2 or more plans that many turns
# misread_percent  the chance that it overlooks a card's claim and trust; null takes players.misread_percent
# noise_percent    the chance each turn that it submits at random instead
bots:
  greedy: {look_ahead: 1, misread_percent: 100, noise_percent: 0}
  novice: {look_ahead: 2, misread_percent: null, noise_percent: 0}
  cautious: {look_ahead: 2, misread_percent: 0, noise_percent: 0}
  optimal: {look_ahead: 10, misread_percent: 0, noise_percent: 0}

# A win starts at the first grade and steps down. Avoidable scrutiny costs more than slowness ever can.
grading:
  any_scrutiny: 3
  slow_turns: 2
  letters: [S, A, B, C, D, E]

week: [easy, easy, normal, normal, hard, hard, expert]

# Targets of your own, such as "normal: random_win<45%". Tune and `workbench check` show them beside the spec's.
goals: []
