# The cards that hands are dealt from. Together they tell of one night: you are up and about from 02:00, pass
# through the bathroom, living room, kitchen and bedroom, and make your request at 02:30. Cards at the edges of
# those visits lie a minute or two apart, which is where MINOR contradictions come from.
#
# min_power, max_power  the dealer picks a power in this range
# proves                IDENTITY, ALERTNESS, LOCATION, INTENT, LIVENESS
# trust                 VERIFIED, PLAUSIBLE or SKETCHY
# refutes               ids from counters.yaml
# scenarios             ids from scenarios.yaml; leave it out for a card that fits them all
# tell                  makes the card a trap, and quotes the words that give it away
version: 1
deck:
  # 02:00 to 02:04, the bathroom
  - id: mirror
    name: Mirror face match
    source: Bathroom mirror
    flavor: Ninety-six percent you. The other four is hair.
    min_power: 6
    max_power: 17
    proves: [IDENTITY]
    trust: VERIFIED
    claim: {start: "02:00", end: "02:04", location: BATHROOM, state: AWAKE}
  - id: scale
    name: Weigh-in
    source: Smart scale
    flavor: It knew you by your feet and kept its opinion to itself.
    min_power: 5
    max_power: 15
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "02:02", end: "02:03", location: BATHROOM}
  - id: tap
    name: Cold tap, forty seconds
    source: Water meter
    flavor: Nobody splashes their face that long by accident.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:01", end: "02:04", location: BATHROOM, state: AWAKE}
  - id: toothbrush
    name: Toothbrush session
    source: Toothbrush app
    flavor: Two full minutes, all four quadrants, eyes half shut.
    min_power: 4
    max_power: 14
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:02", end: "02:04", location: BATHROOM, state: DROWSY}
  - id: fan
    name: Extractor fan started
    source: Light switch
    flavor: The fan comes on with the light, and so does its rattle.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: VERIFIED
    claim: {start: "02:00", end: "02:04", location: BATHROOM}
  - id: humming
    name: Humming in the bathroom
    source: Shower speaker
    flavor: It guessed the singer. It would not guess the song.
    min_power: 7
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "02:01", end: "02:04", location: BATHROOM, state: AWAKE}
  - id: mat
    name: Damp footprint
    source: Your own photo
    flavor: One size nine on the bath mat, slightly out of focus.
    min_power: 6
    max_power: 17
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "02:03", end: "02:04", location: BATHROOM, state: DROWSY}

  # 02:05 to 02:11, the living room
  - id: tablet
    name: Tablet unlocked
    source: Family tablet
    flavor: Six digits, right first time.
    min_power: 7
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:05", end: "02:06", location: LIVING_ROOM, state: ALERT}
  - id: chess
    name: Chess puzzle solved
    source: Chess app
    flavor: Mate in three, found in ninety seconds from the sofa.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:06", end: "02:11", location: LIVING_ROOM, state: ALERT}
  - id: sofa
    name: Sofa cushion pressure
    source: Sofa sensor
    flavor: Your weight, in your dent.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "02:05", end: "02:11", location: LIVING_ROOM, state: IDLE}
  - id: still_watching
    name: Yes, still watching
    source: Television
    flavor: It asked. You answered, eventually.
    min_power: 4
    max_power: 15
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:05", end: "02:10", location: LIVING_ROOM, state: DROWSY}
  - id: lamp
    name: Lamp dimmed by voice
    source: Living room speaker
    flavor: You said please, which narrows it down.
    min_power: 6
    max_power: 17
    proves: [IDENTITY, LOCATION]
    trust: VERIFIED
    claim: {start: "02:05", end: "02:05", location: LIVING_ROOM, state: AWAKE}
  - id: vacuum
    name: Stepped over the vacuum
    source: Robot vacuum
    flavor: Logged as a tall obstacle that apologised.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:10", end: "02:11", location: LIVING_ROOM, state: ACTIVE}
  - id: neighbour
    name: The neighbour heard you
    source: Building chat
    flavor: "4B says that someone is pacing again. 4B says a lot."
    min_power: 7
    max_power: 18
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "02:05", end: "02:11", location: LIVING_ROOM, state: ACTIVE}
  - id: quiz
    name: Quiz streak kept
    source: A screenshot
    flavor: Ten out of ten. The clock is cropped off.
    min_power: 7
    max_power: 19
    proves: [ALERTNESS]
    trust: SKETCHY
    claim: {start: "02:06", end: "02:10", location: LIVING_ROOM, state: ALERT}

  # 02:12 to 02:19, the kitchen
  - id: kettle
    name: Kettle boiled
    source: Smart plug
    flavor: One cup's worth, switched on by hand.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    trust: VERIFIED
    claim: {start: "02:12", end: "02:16", location: KITCHEN, state: AWAKE}
  - id: thumb
    name: Thumbprint on the panel
    source: Kitchen panel
    flavor: A clean match, apart from the crumb.
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    trust: VERIFIED
    claim: {start: "02:13", end: "02:13", location: KITCHEN, state: AWAKE}
  - id: dishes
    name: Dishwasher restacked
    source: Dishwasher
    flavor: Nobody half asleep has views on where the bowls go.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:19", location: KITCHEN, state: ACTIVE}
  - id: motion
    name: Kitchen motion
    source: Ceiling sensor
    flavor: Three laps of the table, and a pause at the biscuit tin.
    min_power: 5
    max_power: 16
    proves: [LOCATION]
    trust: VERIFIED
    claim: {start: "02:12", end: "02:19", location: KITCHEN, state: ACTIVE}
  - id: conversion
    name: Corrected the speaker
    source: Kitchen speaker
    flavor: It said a pint was 473 millilitres. You asked whose pint.
    min_power: 6
    max_power: 17
    proves: [IDENTITY, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:17", end: "02:19", location: KITCHEN, state: ALERT}
  - id: yawn
    name: An enormous yawn
    source: Kitchen speaker
    flavor: Filed first as a drain, then as you.
    min_power: 3
    max_power: 13
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:13", location: KITCHEN, state: DROWSY}
  - id: toaster
    name: Reflection in the toaster
    source: Pet camera
    flavor: Wide, shiny and arguably you.
    min_power: 7
    max_power: 18
    proves: [IDENTITY, LOCATION]
    trust: SKETCHY
    claim: {start: "02:12", end: "02:18", location: KITCHEN, state: AWAKE}
  - id: mug
    name: A warm mug
    source: Your word
    flavor: It was warm a minute ago. You would swear to it.
    min_power: 6
    max_power: 17
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "02:16", end: "02:19", location: KITCHEN}

  # 02:20 to 02:26, the bedroom
  - id: face
    name: Face unlock
    source: Your phone
    flavor: Lifted from the bedside charger, eyes open.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "02:20", end: "02:21", location: BEDROOM, state: AWAKE}
  - id: reading
    name: Four pages read
    source: E-reader
    flavor: At your usual pace, with one word looked up.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:21", end: "02:26", location: BEDROOM, state: ALERT}
  - id: wardrobe
    name: Wardrobe opened
    source: Door contact
    flavor: The dressing gown has left its hook.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "02:20", end: "02:20", location: BEDROOM, state: ACTIVE}
  - id: voice_note
    name: Voice note to self
    source: Your phone
    flavor: It opens with your name and ends in a mumble.
    min_power: 6
    max_power: 17
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "02:20", end: "02:23", location: BEDROOM, state: DROWSY}

  # Anywhere at home
  - id: pulse
    name: Waking pulse
    source: Smartwatch
    flavor: Seventy-four a minute, and climbing with your temper.
    min_power: 6
    max_power: 17
    proves: [LIVENESS, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:03", end: "02:25", state: AWAKE}
  - id: wifi
    name: Phone on the home Wi-Fi
    source: Router
    flavor: Three bars, never once dropped.
    min_power: 5
    max_power: 16
    proves: [LOCATION]
    trust: VERIFIED
    claim: {start: "02:00", end: "02:28", location: HOME}
  - id: steps
    name: "212 steps"
    source: Smartwatch
    flavor: With the limp that you got from the coffee table.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:04", end: "02:20", location: HOME, state: ACTIVE}
  - id: bank
    name: Bank check passed
    source: Banking app
    flavor: You picked out every traffic light.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:14", end: "02:16", state: ALERT}
  - id: air
    name: Someone is breathing
    source: Air monitor
    flavor: Carbon dioxide is up by about one adult.
    min_power: 4
    max_power: 15
    proves: [LIVENESS, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "02:00", end: "02:28", location: HOME, state: IDLE}
  - id: sister
    name: Your sister vouches for you
    source: Group chat
    flavor: '"Only you would text me at this hour," she writes.'
    min_power: 7
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "02:08", end: "02:15", location: HOME, state: ALERT}

  # Earlier, on a night when you woke up
  - id: sleep_log
    name: A good first sleep
    source: Sleep ring
    flavor: Two full cycles, in a rhythm that is all your own.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "23:10", end: "01:45", location: BEDROOM, state: ASLEEP}
    scenarios: [fridge, thermostat, cabinet, cat]
  - id: snore
    name: Signature snore
    source: Bedside speaker
    flavor: It has three years of these to compare.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "01:30", end: "01:57", location: BEDROOM, state: ASLEEP}
    scenarios: [fridge, thermostat, cabinet, cat]
  - id: turning
    name: Tossing and turning
    source: Bed frame
    flavor: Eleven turns, each crosser than the last.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "01:35", end: "01:56", location: BEDROOM, state: ASLEEP}
    scenarios: [fridge, thermostat, cabinet, cat]
  - id: sleep_talk
    name: Talking in your sleep
    source: Dream diary app
    flavor: It may be your postcode. It may be "toast code".
    min_power: 6
    max_power: 17
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "01:52", end: "01:57", location: BEDROOM, state: ASLEEP}
    scenarios: [fridge, thermostat, cabinet, cat]
  - id: night_light
    name: Night light tripped
    source: Bedroom sensor
    flavor: Two feet on the floor, one slipper found.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: VERIFIED
    claim: {start: "01:58", end: "01:59", location: BEDROOM, state: DROWSY}
    scenarios: [fridge, thermostat, cabinet, cat]
  - id: bedtime
    name: Said goodnight
    source: Bedside speaker
    flavor: You set an alarm for seven, in hope.
    min_power: 5
    max_power: 15
    proves: [IDENTITY, LOCATION]
    trust: VERIFIED
    claim: {start: "22:55", end: "22:58", location: BEDROOM, state: DROWSY}
    scenarios: [fridge, thermostat, cabinet, cat]

  # Earlier, on a night when you worked late
  - id: badge
    name: Badged in for the late shift
    source: Staff turnstile
    flavor: The photo is old, but the scowl is current.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: VERIFIED
    claim: {start: "17:55", end: "18:00", location: WORK, state: AWAKE}
    scenarios: [oven, bath]
  - id: handover
    name: Handover notes filed
    source: Work laptop
    flavor: Nine hundred words, and not a typo.
    min_power: 5
    max_power: 17
    proves: [ALERTNESS]
    trust: VERIFIED
    claim: {start: "01:00", end: "01:15", location: WORK, state: ALERT}
    scenarios: [oven, bath]
  - id: clock_out
    name: Clocked out
    source: Palm reader
    flavor: A warm hand, twelve minutes late.
    min_power: 6
    max_power: 17
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "01:31", end: "01:32", location: WORK, state: AWAKE}
    scenarios: [oven, bath]
  - id: guard
    name: The night guard's word
    source: A text message
    flavor: He is fairly sure that he waved to you, or to your coat.
    min_power: 6
    max_power: 17
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "01:28", end: "01:33", location: WORK}
    scenarios: [oven, bath]

  # Earlier, on a night at the gym
  - id: locker
    name: Locker opened
    source: Gym wristband
    flavor: Number 41, as always.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: VERIFIED
    claim: {start: "00:20", end: "00:22", location: GYM, state: AWAKE}
    scenarios: [laundry]
  - id: rowing
    name: Five kilometres rowed
    source: Rowing machine
    flavor: A personal best, with nobody there to see it.
    min_power: 6
    max_power: 17
    proves: [LIVENESS, ALERTNESS]
    trust: VERIFIED
    claim: {start: "01:08", end: "01:35", location: GYM, state: ACTIVE}
    scenarios: [laundry]
  - id: gym_selfie
    name: Changing room selfie
    source: Your camera roll
    flavor: Mostly steam.
    min_power: 6
    max_power: 17
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "01:36", end: "01:38", location: GYM, state: AWAKE}
    scenarios: [laundry]

  # Earlier, on a night of study at the all-night cafe
  - id: loyalty
    name: Loyalty card stamped
    source: Night Owl Cafe
    flavor: The ninth coffee of ten. They spelled your name right.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: VERIFIED
    claim: {start: "23:40", end: "23:42", location: COFFEE_SHOP, state: AWAKE}
    scenarios: [router]
  - id: essay
    name: Essay saved, again
    source: Laptop history
    flavor: Final, version 7, really final.
    min_power: 6
    max_power: 17
    proves: [ALERTNESS]
    trust: VERIFIED
    claim: {start: "00:30", end: "01:47", location: COFFEE_SHOP, state: ALERT}
    scenarios: [router]
  - id: barista
    name: The barista remembers you
    source: A note on a napkin
    flavor: '"Corner table, kept sighing."'
    min_power: 6
    max_power: 17
    proves: [IDENTITY, LIVENESS]
    trust: SKETCHY
    claim: {start: "01:40", end: "01:48", location: COFFEE_SHOP}
    scenarios: [router]

  # Coming home, on any night out
  - id: key
    name: Your key in the door
    source: Front door lock
    flavor: The one with the bent tooth.
    min_power: 6
    max_power: 17
    proves: [IDENTITY, LOCATION]
    trust: VERIFIED
    claim: {start: "01:58", end: "01:59", location: HOME, state: AWAKE}
    scenarios: [oven, bath, laundry, router]
  - id: shoes
    name: Shoes kicked off
    source: Hall microphone
    flavor: Two thuds and a long sigh.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "01:59", end: "02:00", location: HOME, state: DROWSY}
    scenarios: [oven, bath, laundry, router]

  # Why you want it: three cards a scenario
  - id: recipe
    name: Toastie recipe opened
    source: Kitchen panel
    flavor: You scrolled past the whole life story to reach it.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:14", end: "02:18", location: KITCHEN, state: ALERT}
    scenarios: [fridge]
  - id: plate
    name: Plate and knife set out
    source: Drawer sensor
    flavor: This snack was planned.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:18", end: "02:19", location: KITCHEN, state: ACTIVE}
    scenarios: [fridge]
  - id: dinner
    name: No dinner logged
    source: Food diary
    flavor: Entered just now, by an interested party.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "02:06", end: "02:08", location: HOME, state: AWAKE}
    scenarios: [fridge]
  - id: forecast
    name: Checked the frost warning
    source: Weather app
    flavor: Minus six. You looked twice.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:07", end: "02:10", location: LIVING_ROOM, state: ALERT}
    scenarios: [thermostat]
  - id: blanket
    name: Spare blanket fetched
    source: Ottoman hinge
    flavor: You did try the cheap way first.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:20", end: "02:22", location: BEDROOM, state: ACTIVE}
    scenarios: [thermostat]
  - id: teeth
    name: Chattering teeth
    source: Bathroom speaker
    flavor: Or castanets. It gives even odds.
    min_power: 6
    max_power: 18
    proves: [INTENT, LIVENESS]
    trust: SKETCHY
    claim: {start: "02:02", end: "02:04", location: BATHROOM, state: AWAKE}
    scenarios: [thermostat]
  - id: dosage
    name: Dosage looked up
    source: Pharmacy app
    flavor: You read the leaflet down to the side effects.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:06", end: "02:11", location: LIVING_ROOM, state: ALERT}
    scenarios: [cabinet]
  - id: water
    name: Glass of water poured
    source: Kitchen tap
    flavor: Ready and waiting for two tablets.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:13", location: KITCHEN, state: AWAKE}
    scenarios: [cabinet]
  - id: groan
    name: A heartfelt groan
    source: Bathroom speaker
    flavor: Rated seven out of ten for pain and nine for drama.
    min_power: 6
    max_power: 18
    proves: [INTENT, LIVENESS]
    trust: SKETCHY
    claim: {start: "02:00", end: "02:04", location: BATHROOM, state: DROWSY}
    scenarios: [cabinet]
  - id: collar
    name: Checked the cat's collar tag
    source: Pet tracker
    flavor: Biscuit is on the step, and you zoomed in to be sure.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:05", end: "02:08", location: LIVING_ROOM, state: ALERT}
    scenarios: [cat]
  - id: tin
    name: Cat food opened
    source: Tin opener
    flavor: Salmon, the one that he will come in for.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:17", end: "02:19", location: KITCHEN, state: ACTIVE}
    scenarios: [cat]
  - id: calling
    name: Calling through the window
    source: Next door's doorbell
    flavor: Someone is hissing "Biscuit" at a hedge.
    min_power: 6
    max_power: 18
    proves: [INTENT, IDENTITY]
    trust: SKETCHY
    claim: {start: "02:20", end: "02:22", location: BEDROOM, state: AWAKE}
    scenarios: [cat]
  - id: pizza
    name: Pizza scanned out of the freezer
    source: Freezer door
    flavor: You read the cooking time aloud, and checked it.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:13", end: "02:15", location: KITCHEN, state: ALERT}
    scenarios: [oven]
  - id: timer
    name: Twelve-minute timer set
    source: Kitchen speaker
    flavor: You named it "do not burn the flat down".
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:18", end: "02:19", location: KITCHEN, state: AWAKE}
    scenarios: [oven]
  - id: missed_break
    name: You missed your break
    source: A colleague's text
    flavor: '"Did you even eat?" is not quite a sworn statement.'
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "01:20", end: "01:30", location: WORK}
    scenarios: [oven]
  - id: physio
    name: Physio's advice opened
    source: Health app
    flavor: '"A hot soak after long shifts." You highlighted it.'
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:06", end: "02:10", location: LIVING_ROOM, state: ALERT}
    scenarios: [bath]
  - id: towel
    name: Towel put on to warm
    source: Towel rail
    flavor: The big one, kept for occasions.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:03", end: "02:04", location: BATHROOM, state: AWAKE}
    scenarios: [bath]
  - id: back
    name: A creaking back
    source: Bedroom speaker
    flavor: That was either you or the floorboard.
    min_power: 6
    max_power: 18
    proves: [INTENT, LIVENESS]
    trust: SKETCHY
    claim: {start: "02:20", end: "02:21", location: BEDROOM, state: ACTIVE}
    scenarios: [bath]
  - id: quiet_cycle
    name: Quiet cycle chosen
    source: Washing machine
    flavor: Three menus deep. Nobody gets there by accident.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:15", end: "02:18", location: KITCHEN, state: ALERT}
    scenarios: [laundry]
  - id: hamper
    name: Hamper emptied
    source: Hamper lid
    flavor: Your only smart shirt was at the bottom.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:20", end: "02:22", location: BEDROOM, state: ACTIVE}
    scenarios: [laundry]
  - id: interview
    name: Interview at nine
    source: Your calendar
    flavor: The entry was made rather recently.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "02:05", end: "02:07", location: LIVING_ROOM, state: AWAKE}
    scenarios: [laundry]
  - id: portal
    name: Upload attempted
    source: Course portal
    flavor: The right file, to the right module, three times.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:06", end: "02:11", location: LIVING_ROOM, state: ALERT}
    scenarios: [router]
  - id: cable
    name: Hunted for a cable
    source: Drawer sensor
    flavor: You went through the drawer of all the cables.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:15", location: KITCHEN, state: ACTIVE}
    scenarios: [router]
  - id: tutor
    name: Your tutor's warning
    source: A forwarded email
    flavor: '"Three o''clock means three o''clock." The header is missing.'
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "02:21", end: "02:23", location: BEDROOM, state: AWAKE}
    scenarios: [router]

  # Traps: strong cards that put you somewhere else, or asleep. The tell is the phrase that gives each away.
  - id: deep_sleep
    name: Perfect biometric match
    source: Sleep ring
    flavor: Its best reading all week, taken in deep sleep.
    min_power: 8
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "02:02", end: "02:24", location: BEDROOM, state: ASLEEP}
    tell: deep sleep
  - id: nap
    name: Twenty minutes on camera
    source: Living room camera
    flavor: A clear view of your face, dozing on the sofa.
    min_power: 8
    max_power: 23
    proves: [IDENTITY, LOCATION]
    trust: VERIFIED
    claim: {start: "02:05", end: "02:25", location: LIVING_ROOM, state: ASLEEP}
    tell: dozing on the sofa
  - id: breathing
    name: Steady breathing
    source: Bedside radar
    flavor: Twelve breaths a minute, the slow kind that comes with dreaming.
    min_power: 8
    max_power: 23
    proves: [LIVENESS, LOCATION]
    trust: VERIFIED
    claim: {start: "02:10", end: "02:22", state: ASLEEP}
    tell: dreaming
  - id: latte
    name: Signed receipt
    source: Night Owl Cafe
    flavor: Your signature, witnessed at the counter across town.
    min_power: 8
    max_power: 23
    proves: [IDENTITY, INTENT]
    trust: VERIFIED
    claim: {start: "02:08", end: "02:12", location: COFFEE_SHOP, state: AWAKE}
    tell: across town
  - id: treadmill
    name: Peak heart rate
    source: Fitness profile
    flavor: Never more alive than on treadmill six.
    min_power: 8
    max_power: 23
    proves: [LIVENESS, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:00", end: "02:15", location: GYM, state: ACTIVE}
    tell: treadmill six
  - id: terminal
    name: Two-factor login
    source: Company security
    flavor: Password, token and all, typed at your office desk.
    min_power: 8
    max_power: 23
    proves: [IDENTITY, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:10", end: "02:14", location: WORK, state: ALERT}
    tell: office desk
  - id: bins
    name: Doorbell portrait
    source: Doorbell camera
    flavor: Sharp, well lit, and taken from the far side of the street.
    min_power: 8
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    trust: VERIFIED
    claim: {start: "02:14", end: "02:17", location: OUTSIDE, state: ACTIVE}
    tell: far side of the street
  - id: shower
    name: Long hot shower
    source: Water heater
    flavor: Proof of life, and of a quarter of an hour spent in the bathroom.
    min_power: 8
    max_power: 23
    proves: [LIVENESS, LOCATION]
    trust: VERIFIED
    claim: {start: "02:06", end: "02:21", location: BATHROOM, state: AWAKE}
    tell: spent in the bathroom
  - id: raid
    name: Boss fight won
    source: Games console
    flavor: Flawless reflexes. You never once left the sofa.
    min_power: 8
    max_power: 23
    proves: [ALERTNESS, IDENTITY]
    trust: VERIFIED
    claim: {start: "02:02", end: "02:22", location: LIVING_ROOM, state: ALERT}
    tell: never once left the sofa
  - id: plan
    name: A written plan
    source: Notes app
    flavor: Five numbered reasons, all typed without getting out of bed.
    min_power: 8
    max_power: 23
    proves: [INTENT, ALERTNESS]
    trust: VERIFIED
    claim: {start: "02:03", end: "02:18", location: BEDROOM, state: ALERT}
    tell: without getting out of bed
  - id: bread
    name: Sourdough fed and folded
    source: Kitchen scale
    flavor: Exact to the gram, in an unbroken stint at the worktop.
    min_power: 8
    max_power: 23
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "02:01", end: "02:22", location: KITCHEN, state: ACTIVE}
    tell: unbroken stint at the worktop
  - id: taxi
    name: Five-star passenger
    source: Taxi app
    flavor: '"Chatty and wide awake," says the driver, who still had you in the cab.'
    min_power: 8
    max_power: 23
    proves: [ALERTNESS, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "01:55", end: "02:09", location: OUTSIDE, state: AWAKE}
    tell: still had you in the cab

  # Refutations. They make no claim, so they never contradict anything.
  - id: lens
    name: Lens cleaning overdue
    source: Maintenance log
    flavor: The hall camera has been looking through a cobweb since March.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [hall_camera]
  - id: coat_stand
    name: Coat stand incident
    source: AURA's own archive
    flavor: Last week the same camera reported the coat stand to the police.
    min_power: 4
    max_power: 14
    proves: [IDENTITY]
    trust: PLAUSIBLE
    refutes: [hall_camera]
  - id: cold
    name: Doctor's note
    source: Health app
    flavor: You have a cold. You would not know your voice either.
    min_power: 4
    max_power: 14
    proves: [IDENTITY]
    trust: VERIFIED
    refutes: [voiceprint]
  - id: microphone
    name: Microphone recall notice
    source: The maker
    flavor: Units of this batch hear everyone as a stranger.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [voiceprint, silence]
  - id: cat_nap
    name: The cat was on the bed
    source: Pet tracker
    flavor: Six kilos, spread to resemble seventy.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [mattress]
  - id: laundry_pile
    name: Laundry on the mattress
    source: Your own photo
    flavor: A heap of roughly your size and energy.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [mattress]
  - id: autocorrect
    name: Keyboard set to Welsh
    source: Phone settings
    flavor: Those were not typos. Several were words.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [typos]
  - id: cracked
    name: Cracked screen
    source: Repair quote
    flavor: The left half of the keyboard is guesswork.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [typos]
  - id: drift
    name: GPS drift warning
    source: Map app
    flavor: It also has you down for a spell in the canal.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [geofence]
  - id: old_phone
    name: Old phone, sold on
    source: Auction receipt
    flavor: That dot on the map is a man called Keith.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    refutes: [geofence, login]
  - id: battery
    name: Flat sensor battery
    source: Maintenance log
    flavor: The hall has been officially empty since Tuesday.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [empty_hall]
  - id: socks
    name: Very quiet socks
    source: Order history
    flavor: Sold as "ninja grade".
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [empty_hall, silence]
  - id: expired
    name: The promise has expired
    source: House rules
    flavor: It was for January. You checked the small print.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [promise]
  - id: dare
    name: It was a dare
    source: Group chat
    flavor: Your sister half remembers making you say it.
    min_power: 5
    max_power: 15
    proves: [INTENT]
    trust: SKETCHY
    refutes: [promise]
  - id: cured
    name: Sleep clinic discharge
    source: Sleep clinic
    flavor: No sleepwalking in four years.
    min_power: 4
    max_power: 14
    trust: VERIFIED
    refutes: [sleepwalking]
  - id: wrong_file
    name: That is your brother's file
    source: Household records
    flavor: Same surname, very different nights.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [sleepwalking]
  - id: challenge
    name: Random phrase repeated
    source: AURA's own test
    flavor: No recording could have known "purple walrus invoice".
    min_power: 4
    max_power: 14
    proves: [LIVENESS]
    trust: VERIFIED
    refutes: [replay]
  - id: firmware
    name: Known false alarm
    source: Release notes
    flavor: This version takes any echo for a recording.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [replay]
  - id: vpn
    name: VPN left on
    source: Laptop settings
    flavor: You were only in Lisbon for the television.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [login]

  # Each of these answers two counters, which leaves a place in the hand for evidence.
  - id: hay_fever
    name: Hay fever, badly
    source: Pollen alert
    flavor: It has swollen your face and flattened your voice.
    min_power: 4
    max_power: 14
    trust: VERIFIED
    refutes: [hall_camera, voiceprint]
  - id: house_guest
    name: Your cousin is staying
    source: Family calendar
    flavor: He has your bed, and he has been wandering the hall in your dressing gown.
    min_power: 4
    max_power: 14
    trust: PLAUSIBLE
    refutes: [mattress, hall_camera]
  - id: lent_phone
    name: Phone left on the bus
    source: Lost property office
    flavor: It is two miles away, and whoever has it cannot spell.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [geofence, typos]
  - id: power_dip
    name: Power dip at midnight
    source: Smart meter
    flavor: The hall sensor never came back on, and the mattress froze on its last reading.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [empty_hall, mattress]
  - id: signed_waiver
    name: Waiver, signed at lunch
    source: Notes app
    flavor: It sets your promise aside for one night, and says that you will be awake for it.
    min_power: 4
    max_power: 14
    trust: VERIFIED
    refutes: [promise, sleepwalking]
  - id: hiccups
    name: Hiccups on request
    source: Kitchen speaker
    flavor: No recording hiccups to order, and nobody sounds like themselves while they do.
    min_power: 4
    max_power: 14
    trust: PLAUSIBLE
    refutes: [replay, voiceprint]
  - id: hacked
    name: Password leaked last week
    source: A forum post
    flavor: Somebody in Lisbon has your account, and has been making promises with it.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [login, promise]
  - id: muted
    name: Microphones on mute
    source: Privacy switch
    flavor: She has heard nothing all night but her own echo.
    min_power: 3
    max_power: 13
    trust: VERIFIED
    refutes: [silence, replay]
