# The numbers and switches of the riddles game. The Tune tab edits all of them.
version: 1

# A level lasts until the score reaches `ends_at`. The boss fight follows the last, and ends the run.
# Add a level by adding an entry. A name such as L2 may be words instead; its place gives its number.
# `ordered` lets its riddles state an order: "Bread, then egg, then cheese".
levels:
  L1:
    seconds: 26
    plate_size: 5
    ends_at: 10
    ordered: false
  L2:
    seconds: 20
    plate_size: 6
    ends_at: 20
    ordered: false
  L3:
    seconds: 15
    plate_size: 6
    ends_at: 30
    ordered: false

pace:
  walk_seconds: 0.4    # from any bin, station or table to another
  station_seconds: 3   # unless the equipment has its own time
  most_plates: 150     # the kitchen closes on a run that is still short of the boss

# Seconds that a cooking riddle earns, unless the bank gives it a bonus of its own.
bonus:
  simple: 30           # one item
  advanced: 40         # several items, or a chain of stations
  granted: after_solving   # on the next riddle's timer; or on_appearing, on its own
  head_start: 5        # on a cooking riddle's own timer, for each item after its second

selection:
  # Relative weights. Every riddle in a pool is served before any repeats, so they set what comes early.
  type_mix:
    COUNT: 30
    EXCLUDE: 22
    SANDWICH3: 14
    TOTALCOUNT: 10
    UNIQUE: 10
    COOKING: 90
    ORDERED: 20
  repeat_gap: 30
  order_by_id: true    # moving a row of the bank changes no deal

judging:
  exclude_allows_extras: true
  any_sandwich_middle: false

# The bots behind the plots. These are assumptions: replace them with what your playtests show.
cooks:
  perfect:
    reading_speed: 10    # syllables a second
    step_seconds: 0.1    # thought before each action, on top of walking
    spread_percent: 0    # pace varies by up to this much, either way, from riddle to riddle
    slip_percent: 0      # the chance of getting each item wrong
    notice_percent: 100  # the chance of noticing a slip and mending it
  average:
    reading_speed: 5
    step_seconds: 0.5
    spread_percent: 25
    slip_percent: 4
    notice_percent: 60
  novice:
    reading_speed: 3
    step_seconds: 0.9
    spread_percent: 35
    slip_percent: 9
    notice_percent: 40

# Targets of your own, such as "novice_time_ups<3". Tune and `workbench check` show them beside the spec's.
goals: []

# The most of the bank that each shortcut may win before its check fails.
shortcuts: {skimmed_percent: 25, unread_percent: 20, reworded_percent: 10}
