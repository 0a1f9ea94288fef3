# The testimony settings that came after the first release, each with the value that does what that release did.
# A design that lacks one gets it from here. In a path, * stands for every entry. A released line never changes.
version: 1
# New lines go at the end, after this one.
last_of_second_release: dealer.order_by_id
added:
  goals: []
  difficulties.*.longest_win: 8
  difficulties.*.random_win_floor_percent: 0
  difficulties.*.careless_rules_percent: 0
  difficulties.*.careful_rules_percent: 0
  difficulties.*.answered_percent: 0
  dealer.changes: 0
  bots:
    greedy: {look_ahead: 1, misread_percent: 100, noise_percent: 0}
    cautious: {look_ahead: 1, misread_percent: 0, noise_percent: 0}
    novice: {look_ahead: 0, misread_percent: null, noise_percent: 0}
    optimal: {look_ahead: 10, misread_percent: 0, noise_percent: 0}
  difficulties.*.rules: {}
  tutorial: []
  difficulties.*.shortcut_percent: 100
  difficulties.*.one_move_percent: 100
  difficulties.*.searched_percent: 100
  dealer.order_by_id: false
  difficulties.*.preview: all
  difficulties.*.bargain_percent: 0
  difficulties.*.tidy_percent: 100
  difficulties.*.top_grade_percent: 100
  difficulties.*.novice_win_percent: 0
  difficulties.*.novice_scrutiny_percent: 0
  difficulties.*.least_bargain_percent: 0
  dealer.for_grade: false
  dealer.strongest_trap_percent: 100
  players.for_grade: false
  players.strongest_trap_percent: 100
  dealer.scenarios_in_turn: false
