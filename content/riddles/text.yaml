# What the player reads, apart from the riddles.
version: 1

text:
  prefix: "For the riddle:"

  # Toasts
  correct: Correct (+1)
  wrong: Wrong
  time_up: Time up
  speed_up: Speed Up
  hands_full: Hands full
  plate_full: Plate is full
  go_to_table: Go to table
  place_at_table: Place at table

  # Fail reasons
  nothing_to_serve: Nothing to serve
  wrong_set: Wrong set
  exclusion_violated: Exclusion violated
  not_sandwich: Not sandwich(3)
  wrong_total: Wrong total count
  duplicates: Duplicate ingredients
  equipment_needed: Equipment needed
  wrong_order: Wrong order

  # Endings
  skipped: Skipped
  boss_reached: Boss fight reached
  closed: The kitchen has closed

  # They take turns at the counter.
  customers: [Daphne, Nestor, Thalia, Orion, Calliope, Leander, Iris, Castor, Phoebe, Jason, Selene]
