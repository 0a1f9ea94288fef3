# Hands written by a designer. Play deals one as it stands, fair or not; the hand desk in Content checks it.
version: 1
hands:
  - id: first_night
    name: First night
    difficulty: normal
    scenario:
      id: pantry
      name: The locked pantry
      story: It is a quarter past midnight, and the biscuits are behind a smart lock.
      opening: The pantry is shut for the night. Tell me why it should not be.
      granted: The pantry is open. I have counted the biscuits.
    resistance: 35
    turns: 6
    cards_per_turn: 3
    preview: all
    concerns: [IDENTITY, ALERTNESS, INTENT]
    counters:
      - id: porch
        name: Porch camera
        targets: [IDENTITY]
        objection: My porch camera never saw you come home.
      - id: pillow
        name: Pillow sensor
        targets: [ALERTNESS]
        objection: Your pillow reports a head on it.
    cards:
      - id: palm
        name: Palm on the pantry lock
        source: Pantry lock
        flavor: It knew you, and said no anyway.
        power: 13
        proves: [IDENTITY]
        claim: {start: "00:08", end: "00:10", location: KITCHEN, state: AWAKE}
      - id: sudoku
        name: Sudoku finished
        source: Puzzle app
        flavor: The fiendish one, without hints.
        power: 15
        proves: [ALERTNESS]
        claim: {start: "23:48", end: "00:06", location: HOME, state: ALERT}
      - id: milk
        name: Milk poured
        source: Your word
        flavor: Nobody pours milk without a biscuit in mind.
        power: 12
        proves: [INTENT]
        trust: SKETCHY
        claim: {start: "00:11", end: "00:12", location: KITCHEN}
      - id: moth
        name: A moth on the lens
        source: Maintenance log
        flavor: The porch camera has seen nothing else since dusk.
        power: 7
        refutes: [porch]
      - id: doze
        name: Early night
        source: Sleep ring
        flavor: Forty minutes in your own bed, by any measure.
        power: 8
        proves: [LOCATION]
        claim: {start: "23:00", end: "23:40", location: BEDROOM, state: ASLEEP}
      - id: order
        name: Biscuits ordered by name
        source: Night Owl Cafe
        flavor: You asked for them at the counter, and they had none.
        power: 17
        proves: [INTENT]
        claim: {start: "00:01", end: "00:03", location: COFFEE_SHOP, state: AWAKE}
        tell: at the counter
