# What the lint holds every riddle to.
version: 1

standards:
  most_words: 8            # after the prefix; "+", "&" and arrows are not words
  reading_seconds: 4       # a riddle should take less than this to read aloud
  syllables_a_second: 4    # the speaking rate behind that estimate
  simple_bonus: {low: 25, high: 45}
  advanced_bonus: {low: 30, high: 50}
  # The first level on which each type may appear. ORDERED has a switch on each level, in settings.yaml.
  type_levels:
    COUNT: 1
    EXCLUDE: 1
    SANDWICH3: 1
    TOTALCOUNT: 2
    UNIQUE: 2
    COOKING: 3
  # The cook that stands for each kind of player in the lint, the checks and the charts.
  cooks:
    fastest: perfect
    typical: average
    weakest: novice
