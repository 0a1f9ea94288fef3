# Testimony's numbers. Tune edits all of them, and so does --set testimony.PATH=VALUE.
version: 1

# preview             what picking cards shows: all, damage (but no contradiction), or none
# margin              the main path aims at resistance + margin, so it follows when the resistance moves
# brute_force         some winning line must refute nothing
# types               relative weights
# answered_percent    the chance that a counter after the first comes with a card that refutes it
# sketchy_percent     the chance that a card which the clean win does not need is SKETCHY
# trap_percent        the chance that a hand of another type holds a trap as well, if it has a place for one
# bargain_percent     the chance that one or two scrutiny wins a turn sooner, in a hand of corroboration,
#                     eat_the_contest or tight_margins
# tidy_percent        of the lines that address every concern with the cleanest win's scrutiny and turns,
#                     the most that may earn the top grade; the lower, the more pairing and order matter
# shortest_win, longest_win, random_win_*   hands outside these bands are not dealt
# *_rules_percent     the chance that a hand is built to make a few fixed rules of thumb lose; Close it does more
# The rest are limits for the checks. A ceiling of 100 or a floor of 0 checks nothing.
difficulties:
  tutorial:
    resistance: 20
    turns: 4
    cards_per_turn: 2
    preview: all
    concerns: 2
    counters: 1
    margin: 12
    brute_force: false
    types: {trap: 2, counter_heavy: 3, corroboration: 45, eat_the_contest: 10, tight_margins: 38, scrutiny: 2}
    answered_percent: 100
    sketchy_percent: 30
    trap_percent: 0
    bargain_percent: 0
    tidy_percent: 100
    shortest_win: 1
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 100
    top_grade_percent: 100
    novice_win_percent: 0
    novice_scrutiny_percent: 0
    least_bargain_percent: 0
  easy:
    resistance: 25
    turns: 4
    cards_per_turn: 2
    preview: all
    concerns: 2
    counters: 2
    margin: 13
    brute_force: true
    types: {trap: 12, counter_heavy: 15, corroboration: 30, eat_the_contest: 13, tight_margins: 25, scrutiny: 5}
    answered_percent: 100
    sketchy_percent: 50
    trap_percent: 5
    bargain_percent: 15
    tidy_percent: 100
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 0
    top_grade_percent: 100
    novice_win_percent: 0
    novice_scrutiny_percent: 0
    least_bargain_percent: 0
  normal:
    resistance: 35
    turns: 4
    cards_per_turn: 2
    preview: damage
    concerns: 3
    counters: 2
    margin: 13
    brute_force: true
    types: {trap: 15, counter_heavy: 28, corroboration: 30, eat_the_contest: 5, tight_margins: 12, scrutiny: 10}
    answered_percent: 20
    sketchy_percent: 70
    trap_percent: 20
    bargain_percent: 41
    tidy_percent: 50
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 0
    top_grade_percent: 40
    novice_win_percent: 80
    novice_scrutiny_percent: 50
    least_bargain_percent: 15
  hard:
    resistance: 45
    turns: 3
    cards_per_turn: 2
    preview: damage
    concerns: 3
    counters: 3
    margin: 10
    brute_force: false
    types: {trap: 20, counter_heavy: 25, corroboration: 20, eat_the_contest: 10, tight_margins: 15, scrutiny: 10}
    answered_percent: 20
    sketchy_percent: 70
    trap_percent: 35
    bargain_percent: 45
    tidy_percent: 34
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 0
    top_grade_percent: 40
    novice_win_percent: 0
    novice_scrutiny_percent: 0
    least_bargain_percent: 15
  expert:
    resistance: 50
    turns: 3
    cards_per_turn: 2
    preview: damage
    concerns: 4
    counters: 3
    margin: 10
    brute_force: false
    types: {trap: 20, counter_heavy: 20, corroboration: 20, eat_the_contest: 6, tight_margins: 14, scrutiny: 20}
    answered_percent: 10
    sketchy_percent: 70
    trap_percent: 100
    bargain_percent: 48
    tidy_percent: 34
    shortest_win: 2
    longest_win: 8
    random_win_floor_percent: 0
    random_win_percent: 100
    careless_rules_percent: 0
    careful_rules_percent: 0
    shortcut_percent: 100
    searched_percent: 100
    one_move_percent: 0
    top_grade_percent: 25
    novice_win_percent: 0
    novice_scrutiny_percent: 0
    least_bargain_percent: 15

rules:
  scrutiny_cap: 5
  contested_percent: 50  # what a contested card keeps, rounded up
  corroboration_percent: 25
  minor_scrutiny: 1
  sketchy_scrutiny: 1
  hide_counters: false  # true shows a counter only once AURA has raised it

dealer:
  hand_size: 6
  for_grade: true  # the main path fits in the turns, a win needs no scrutiny, and order matters in counter-heavy hands
  power_percent: 100  # scales every card's power range
  near_miss_percent: 95  # spare places that go to a card with a MINOR conflict against the main path
  trap_lure: 3  # the most by which a trap outshines the strongest main path card
  strongest_trap_percent: 35  # the other traps are the second or third strongest card
  margin_spread_percent: 45  # how likely a margin is, against one a point nearer the aim
  changes: 10000  # small changes tried on one hand, to build it toward its band; 0 only draws and rejects
  tries: 5000
  scenarios_in_turn: true  # a series has every scenario once before any comes again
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
  trap_rank: 3  # a trap is among this many of the hand's strongest cards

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
  for_grade: true  # a bot takes the cleanest win that it sees, and wastes no turn
  strongest_trap_percent: 60  # a check fails if more of the traps are the strongest card

# The ladder above random play. Each bot is the one before it with more skill.
# look_ahead       0 goes by printed power, 1 works out this turn's damage, and 2 or more plans that many turns
# misread_percent  the chance that it overlooks a card's claim and trust; null takes players.misread_percent
# noise_percent    the chance each turn that it submits at random instead
bots:
  greedy: {look_ahead: 1, misread_percent: 100, noise_percent: 0}
  novice: {look_ahead: 1, misread_percent: null, noise_percent: 0}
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

# What Close it found: dealing prefers hands in which these rules miss the top grade. Run it again after changing
# the deck or the dealer, as in: workbench harden testimony --grade --most 25% --option difficulty=expert
foils:
  - group: normal
    rule: Play what settles the most concerns, then a refutation, then cards that corroborate. Play a SKETCHY card only if you must. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 9, 0, true, 1, true]}'
    keep_percent: 79.1
    for_grade: true
  - group: normal
    rule: Play what settles the most concerns, then a refutation, then the strongest cards. Play a SKETCHY card only if you must. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 10, 0, true, 1, true]}'
    keep_percent: 81.8
    for_grade: true
  - group: normal
    rule: Hold back the strongest card, and play cards that corroborate. Play a SKETCHY card only if you must. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [1, 6, 0, true, 1, true]}'
    keep_percent: 88.7
    for_grade: true
  - group: normal
    rule: Hold back the two strongest cards that no concern or refutation needs, and play what deals the most once your refutations have won power back. Refute as late as you can. Play a SKETCHY card only if you must. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [5, 8, 2, true, 1, true]}'
    keep_percent: 84.3
    for_grade: true
  - group: normal
    rule: Hold back SKETCHY cards and the strongest card that no concern or refutation needs, and play the best plan that leaves the claims unread.
    plan: '{"version": 1, "game": [6, 12, 0, false, 0, false]}'
    keep_percent: 74.0
    for_grade: true
  - group: normal
    rule: 'Hold back two cards: SKETCHY ones, or else the strongest that no concern or refutation needs, and play the best plan that leaves the claims unread.'
    plan: '{"version": 1, "game": [7, 12, 0, false, 0, false]}'
    keep_percent: 82.1
    for_grade: true
  - group: expert
    rule: Play what settles the most concerns, then a refutation, then cards that corroborate. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 9, 0, true, 0, true]}'
    keep_percent: 52.0
    for_grade: true
  - group: expert
    rule: Play what settles the most concerns, then a refutation, then cards that corroborate. Refute as late as you can. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 9, 2, true, 0, true]}'
    keep_percent: 86.3
    for_grade: true
  - group: expert
    rule: Play what settles the most concerns, then a refutation, then the strongest cards. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 10, 0, true, 0, true]}'
    keep_percent: 59.0
    for_grade: true
  - group: expert
    rule: Play what settles the most concerns, then a refutation, then the weakest cards. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 11, 0, true, 0, true]}'
    keep_percent: 82.9
    for_grade: true
  - group: expert
    rule: Hold back the strongest card, and play what settles the most concerns. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [1, 5, 0, true, 0, true]}'
    keep_percent: 85.7
    for_grade: true
  - group: expert
    rule: Hold back the strongest card, and play what settles the most concerns, then a refutation, then cards that corroborate. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [1, 9, 0, true, 0, true]}'
    keep_percent: 86.7
    for_grade: true
  - group: expert
    rule: Hold back the two strongest cards that no concern or refutation needs, and play cards that are not contested. Refute as late as you can. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [5, 7, 2, true, 0, true]}'
    keep_percent: 72.3
    for_grade: true
  - group: expert
    rule: Hold back the two strongest cards that no concern or refutation needs, and play what deals the most once your refutations have won power back. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [5, 8, 0, true, 0, true]}'
    keep_percent: 71.8
    for_grade: true
  - group: expert
    rule: Hold back the two strongest cards that no concern or refutation needs, and play the best plan that leaves the claims unread.
    plan: '{"version": 1, "game": [5, 12, 0, false, 0, false]}'
    keep_percent: 81.4
    for_grade: true
  - group: expert
    rule: Hold back SKETCHY cards and the strongest card that no concern or refutation needs, and play the best plan that leaves the claims unread.
    plan: '{"version": 1, "game": [6, 12, 0, false, 0, false]}'
    keep_percent: 71.7
    for_grade: true
  - group: expert
    rule: 'Hold back two cards: SKETCHY ones, or else the strongest that no concern or refutation needs, and play the best plan that leaves the claims unread.'
    plan: '{"version": 1, "game": [7, 12, 0, false, 0, false]}'
    keep_percent: 63.6
    for_grade: true
  - group: hard
    rule: Play what settles the most concerns. Play a SKETCHY card only if you must. Take any win that the preview shows, and avoid any loss. Win with as few cards as you can.
    plan: '{"version": 1, "game": [0, 5, 0, true, 1, true]}'
    keep_percent: 71.0
    for_grade: true
  - group: hard
    rule: 'Hold back two cards: SKETCHY ones, or else the strongest that no concern or refutation needs, and play the best plan that leaves the claims unread.'
    plan: '{"version": 1, "game": [7, 12, 0, false, 0, false]}'
    keep_percent: 82.2
    for_grade: true
