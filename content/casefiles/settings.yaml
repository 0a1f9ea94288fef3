# Every number of Casefiles. Weights are relative, and a weight of 0 is never drawn.
version: 1

# A difficulty is five distributions. Depth is the hardest technique that a case needs:
# 1 lists and records, 2 the map, 3 one account against another, 4 counting and supposing.
# `lead_percent` is how often KOA says what to do next, as a teaching aid.
# It may also have `rules` of its own. Its limits are goals for what a player can get away with.
difficulties:
  easy:
    shape: {classic: 70, reverse: 20, constraint: 10}
    liar: {confident_lie: 80, omission: 20}
    coverage: {full: 90, partial: 10}
    twist: {none: 80, device_gap: 20}
    depth: {1: 50, 2: 40, 3: 10}
    lead_percent: 40
    limits:
      routine_most_percent: 100
      routine_least_percent: 60
      culprit_percent: 30
      motive_percent: 60
      going_without_points: 0
      opener_actions: 0
  medium:
    shape: {classic: 40, two_step: 25, frame_job: 20, constraint: 15}
    liar: {confident_lie: 50, omission: 30, misremember: 20}
    coverage: {full: 30, partial: 60, sparse: 10}
    twist: {none: 50, device_gap: 30, reluctant_witness: 20}
    depth: {2: 20, 3: 70, 4: 10}
    lead_percent: 0
    limits:
      routine_most_percent: 80
      routine_least_percent: 0
      culprit_percent: 30
      motive_percent: 60
      going_without_points: 0
      opener_actions: 0
  hard:
    shape: {classic: 20, frame_job: 25, two_step: 20, collusion: 15, inside_job: 10, false_alarm: 10}
    liar: {confident_lie: 30, omission: 30, misremember: 25, misleading_truth: 15}
    coverage: {full: 10, partial: 40, sparse: 50}
    twist: {none: 30, any: 70} # "any" is shared equally among the six twists
    depth: {2: 2, 3: 58, 4: 40}
    lead_percent: 0
    limits:
      routine_most_percent: 65
      routine_least_percent: 0
      culprit_percent: 30
      motive_percent: 60
      going_without_points: 12
      opener_actions: 1

order_by_id: true # moving a row of a table changes no deal

rules:
  actions: 12
  fewest_answers: 8 # the briefing must leave at least this many open
  most_attempts: 60
  tell_delay: 0 # paid actions before KOA's tell; 0 puts it in the briefing
  own_tell_percent: 60

rotation:
  enabled: true
  window: 7 # any 7 cases in a row...
  distinct: 4 # ...hold at least 4 shapes
  longest_run: 2
  non_classic_every: 5
  # Rotation bends the mix. Calibration boosts the weights that lose out, a little at a time, until every
  # share is within these points or the strongest boost reaches the strength.
  within_points: 2
  strength: 30
  relaxed_strength: 4 # for a mix with fewer shapes than a window needs

# How sure each kind of liar sounds.
liars:
  confident_lie: {low: 0.7, high: 0.9}
  omission: {low: 0.3, high: 0.4}
  misremember: {low: 0.2, high: 0.4}
  misleading_truth: {low: 0.6, high: 0.8}

coverages:
  full:
    door_gaps: 0
    motion: all
    reluctant: 0
    hidden_trace: true
    second_search: false
    fob_percent: 70
    span: 2
    lead_slack: 4
  partial:
    door_gaps: 1
    motion: most
    reluctant: 1
    hidden_trace: false
    second_search: false
    fob_percent: 50
    span: 3
    lead_slack: 0
  sparse:
    door_gaps: 2
    motion: key
    reluctant: 2
    hidden_trace: false
    second_search: true
    fob_percent: 40
    span: 3
    lead_slack: 0

# What each shape's briefing gives away. Those that name a culprit or limit access leave more windows open.
# `source` matters only in a case with a lead: the action that dates the deed and gives tips, until it goes cold.
briefings:
  classic:
    scene_percent: 30
    timed_percent: 10
    keys_percent: 10
    extra_windows: 0
    pointer_percent: 100
    source: {gossip: 55, search: 15, interview: 15, whereabouts: 15}
  frame_job:
    scene_percent: 60
    timed_percent: 10
    keys_percent: 0
    extra_windows: 0
    pointer_percent: 20
    source: {search: 55, logs: 10, gossip: 15, interview: 20}
  false_alarm:
    scene_percent: 65
    timed_percent: 0
    keys_percent: 10
    extra_windows: 0
    pointer_percent: 30
    source: {search: 20, gossip: 40, whereabouts: 40}
  two_step:
    scene_percent: 100
    timed_percent: 10
    keys_percent: 0
    extra_windows: 1
    pointer_percent: 20
    source: {logs: 55, whereabouts: 25, interview: 20}
  reverse:
    scene_percent: 0
    timed_percent: 0
    keys_percent: 0
    extra_windows: 2
    pointer_percent: 30
    source: {interview: 50, search: 50}
  constraint:
    scene_percent: 100
    timed_percent: 0
    keys_percent: 100
    extra_windows: 1
    pointer_percent: 10
    source: {whereabouts: 100}
  collusion:
    scene_percent: 50
    timed_percent: 0
    keys_percent: 0
    extra_windows: 0
    pointer_percent: 30
    source: {whereabouts: 60, interview: 40}
  inside_job:
    scene_percent: 50
    timed_percent: 0
    keys_percent: 10
    extra_windows: 0
    pointer_percent: 50
    source: {gossip: 50, logs: 25, search: 25}

witnesses:
  confidence: {low: 0.2, high: 0.95}
  suspects_per_clue: 3
  most_hazy_windows: 2
  roundabout_percent: 40
  recall_percent: 60
  distracted_percent: 5
  reluctant_percent: 30
  glimpse_percent: 40
  gather_percent: 30
  loner_percent: 25
  shorter_report_percent: 50
  longer_report_percent: 15

rivals:
  fob_percent: 50
  mark_percent: 30
  hazy_percent: 75
  linger_percent: 100
  standoff_percent: 80
  company_percent: 90
  reporter_percent: 50
  shared_motive: false
  attentive_percent: 40
  even_manner: true
  lead_repeats: false

traces:
  stray_percent: 35
  faintest_percent: 50
  spotless_percent: 90

# The usual strength of each modifier, for a theme in themes.yaml that gives none of its own.
themes:
  pet_prowls: 4
  deliveries: 3
  party_gather_percent: 85
  party_glimpse_percent: 90
  party_blur_percent: 35
  noisy_windows: 3
  dark_rooms: 2

players:
  overlook_percent: 20
  opener_trials_every: 3

targets:
  difficulty_solve_percent: 95
  shape_solve_percent: 80
  opener_variance_percent: 40
  mix_points: 3
  no_logic_percent: 45
  deep_percent: 80
  lie_percent: 70
  unaided: true
  stale_gap_points: 25

# The opening that should suit each of four shapes. Each is two paid actions, so that they compare fairly.
openers:
  - {id: classic, verbs: [gossip, gossip]}
  - {id: frame_job, verbs: [search, search]}
  - {id: two_step, verbs: [logs, logs]}
  - {id: constraint, verbs: [whereabouts, whereabouts]}

# Targets of your own, such as "hard: actions>=8". Tune and `workbench check` show them beside the spec's.
goals: []
