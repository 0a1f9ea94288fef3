# Every number of Casefiles. Weights are relative, and a weight of 0 is never drawn.
version: 1

# A difficulty is four distributions and nothing else.
difficulties:
  easy:
    shape: {classic: 70, reverse: 20, constraint: 10}
    liar: {confident_lie: 80, omission: 20}
    coverage: {full: 90, partial: 10}
    twist: {none: 80, device_gap: 20}
  medium:
    shape: {classic: 40, two_step: 25, frame_job: 20, constraint: 15}
    liar: {confident_lie: 50, omission: 30, misremember: 20}
    coverage: {full: 30, partial: 60, sparse: 10}
    twist: {none: 50, device_gap: 30, reluctant_witness: 20}
  hard:
    shape: {classic: 20, frame_job: 25, two_step: 20, collusion: 15, inside_job: 10, false_alarm: 10}
    liar: {confident_lie: 30, omission: 30, misremember: 25, misleading_truth: 15}
    coverage: {full: 10, partial: 40, sparse: 50}
    twist: {none: 30, any: 70} # "any" is shared equally among the six twists

rules:
  actions: 12
  fewest_answers: 8 # the briefing must leave at least this many open
  most_attempts: 60
  tell_delay: 0 # paid actions before KOA's tell; 0 puts it in the briefing
  own_tell_percent: 75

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
  partial:
    door_gaps: 1
    motion: most
    reluctant: 1
    hidden_trace: false
    second_search: false
    fob_percent: 50
    span: 3
  sparse:
    door_gaps: 2
    motion: key
    reluctant: 2
    hidden_trace: false
    second_search: true
    fob_percent: 40
    span: 3

# What each shape's briefing gives away. Those that name a culprit or limit access leave more windows open.
briefings:
  classic: {scene_percent: 50, timed_percent: 30, keys_percent: 10, extra_windows: 0, pointer_percent: 80}
  frame_job: {scene_percent: 40, timed_percent: 20, keys_percent: 10, extra_windows: 0, pointer_percent: 20}
  false_alarm: {scene_percent: 60, timed_percent: 0, keys_percent: 10, extra_windows: 0, pointer_percent: 30}
  two_step: {scene_percent: 100, timed_percent: 85, keys_percent: 10, extra_windows: 0, pointer_percent: 20}
  reverse: {scene_percent: 0, timed_percent: 0, keys_percent: 0, extra_windows: 2, pointer_percent: 30}
  constraint: {scene_percent: 100, timed_percent: 0, keys_percent: 100, extra_windows: 1, pointer_percent: 10}
  collusion: {scene_percent: 50, timed_percent: 10, keys_percent: 0, extra_windows: 0, pointer_percent: 30}
  inside_job: {scene_percent: 50, timed_percent: 0, keys_percent: 10, extra_windows: 0, pointer_percent: 50}

witnesses:
  confidence: {low: 0.2, high: 0.95}
  suspects_per_clue: 3
  most_hazy_windows: 2
  roundabout_percent: 40
  recall_percent: 60
  distracted_percent: 10
  reluctant_percent: 50
  glimpse_percent: 40
  gather_percent: 30
  loner_percent: 25

traces:
  stray_percent: 35
  faintest_percent: 50
  spotless_percent: 90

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
  stale_gap_points: 25

# The opening that should suit each of four shapes. Each is two paid actions, so that they compare fairly.
openers:
  - {id: classic, verbs: [gossip, search]}
  - {id: frame_job, verbs: [search, search]}
  - {id: two_step, verbs: [logs, logs]}
  - {id: constraint, verbs: [whereabouts, whereabouts]}
