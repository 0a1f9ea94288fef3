# The cards that hands are dealt from. The cards of one night tell one story, a visit to one room after another.
# Cards at the edges of those visits lie a minute or two apart, which is where MINOR contradictions come from.
# A night comes back to no place or state after a quarter of an hour, so cards that corroborate tell of the same moment.
# Its traps tell another story, which the scenario's own words rule out.
#
# min_power, max_power  the dealer picks a power in this range
# proves                IDENTITY, ALERTNESS, LOCATION, INTENT, LIVENESS
# trust                 VERIFIED (if left out), PLAUSIBLE or SKETCHY
# refutes               ids from counters.yaml
# night                 only the scenarios of this night deal it; leave it out for a card that fits every night
# scenarios             only these deal it, by their ids in scenarios.yaml
# tell                  makes the card a trap, and quotes the words that give it away
version: 1
deck:
  # Asleep until just before 02:00, then the bathroom, the living room and the kitchen.
  - id: sleep_log
    name: A good first sleep
    source: Sleep ring
    flavor: Two full cycles, in a rhythm that is all your own.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    claim: {start: "23:10", end: "01:49", location: BEDROOM, state: ASLEEP}
    night: woken
  - id: snore
    name: Signature snore
    source: Bedside speaker
    flavor: It has three years of these to compare.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "01:30", end: "01:57", location: BEDROOM, state: ASLEEP}
    night: woken
  - id: turning
    name: Tossing and turning
    source: Bed frame
    flavor: Eleven turns, each crosser than the last.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "01:35", end: "01:56", location: BEDROOM, state: ASLEEP}
    night: woken
  - id: sleep_talk
    name: Talking in your sleep
    source: Dream diary app
    flavor: It may be your postcode. It may be "toast code".
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "01:52", end: "01:57", location: BEDROOM, state: ASLEEP}
    night: woken
  - id: night_light
    name: Night light tripped
    source: Bedroom sensor
    flavor: Two feet on the floor, one slipper found.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    claim: {start: "01:58", end: "01:59", location: BEDROOM, state: DROWSY}
    night: woken
  - id: mirror
    name: Mirror face match
    source: Bathroom mirror
    flavor: Ninety-six percent you. The other four is hair.
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    claim: {start: "02:00", end: "02:04", location: BATHROOM, state: AWAKE}
    night: woken
  - id: scale
    name: Weigh-in
    source: Smart scale
    flavor: It knew you by your feet and kept its opinion to itself.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    claim: {start: "02:02", end: "02:03", location: BATHROOM}
    night: woken
  - id: tap
    name: Cold tap, forty seconds
    source: Water meter
    flavor: Nobody splashes their face that long by accident.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:01", end: "02:04", location: BATHROOM, state: AWAKE}
    night: woken
  - id: fan
    name: Extractor fan started
    source: Light switch
    flavor: The fan comes on with the light, and so does its rattle.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    claim: {start: "02:00", end: "02:04", location: BATHROOM}
    night: woken
  - id: mat
    name: Damp footprint
    source: Your own photo
    flavor: One size nine on the bath mat, slightly out of focus.
    min_power: 6
    max_power: 18
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "02:03", end: "02:04", location: BATHROOM, state: DROWSY}
    night: woken
  - id: tablet
    name: Tablet unlocked
    source: Family tablet
    flavor: Six digits, right first time.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "02:05", end: "02:06", location: LIVING_ROOM, state: ALERT}
    night: woken
  - id: chess
    name: Chess puzzle solved
    source: Chess app
    flavor: Mate in three, found in ninety seconds from the sofa.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "02:06", end: "02:11", location: LIVING_ROOM, state: ALERT}
    night: woken
  - id: sofa
    name: Sofa cushion pressure
    source: Sofa sensor
    flavor: Your weight, in your dent.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "02:05", end: "02:11", location: LIVING_ROOM, state: IDLE}
    night: woken
  - id: vacuum
    name: Stepped over the vacuum
    source: Robot vacuum
    flavor: Logged as a tall obstacle that apologised.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:10", end: "02:11", location: LIVING_ROOM, state: ACTIVE}
    night: woken
  - id: neighbour
    name: The neighbour heard you
    source: Building chat
    flavor: 4B says that someone is pacing again. 4B says a lot.
    min_power: 7
    max_power: 19
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "02:05", end: "02:11", location: LIVING_ROOM, state: ACTIVE}
    night: woken
  - id: house_rules
    name: House rules consulted
    source: Living room panel
    flavor: You went straight to the page headed "Exceptions".
    min_power: 5
    max_power: 16
    proves: [INTENT]
    claim: {start: "02:05", end: "02:08", location: LIVING_ROOM, state: AWAKE}
    night: woken
  - id: kettle
    name: Kettle boiled
    source: Smart plug
    flavor: One cup's worth, switched on by hand.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    claim: {start: "02:12", end: "02:16", location: KITCHEN, state: AWAKE}
    night: woken
  - id: thumb
    name: Thumbprint on the panel
    source: Kitchen panel
    flavor: A clean match, apart from the crumb.
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    claim: {start: "02:13", end: "02:13", location: KITCHEN, state: AWAKE}
    night: woken
  - id: dishes
    name: Dishwasher restacked
    source: Dishwasher
    flavor: Nobody half asleep has views on where the bowls go.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:19", location: KITCHEN, state: ACTIVE}
    night: woken
  - id: conversion
    name: Corrected the speaker
    source: Kitchen speaker
    flavor: It said a pint was 473 millilitres. You asked whose pint.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:17", end: "02:19", location: KITCHEN, state: ALERT}
    night: woken
  - id: yawn
    name: An enormous yawn
    source: Kitchen speaker
    flavor: Filed first as a drain, then as you.
    min_power: 4
    max_power: 15
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:13", location: KITCHEN, state: DROWSY}
    night: woken
  - id: toaster
    name: Reflection in the toaster
    source: Pet camera
    flavor: Wide, shiny and arguably you.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LOCATION]
    trust: SKETCHY
    claim: {start: "02:12", end: "02:18", location: KITCHEN, state: AWAKE}
    night: woken
  - id: pros_cons
    name: Pros and cons
    source: Back of an envelope
    flavor: Six pros. The cons column has a drawing of a duck.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: SKETCHY
    claim: {start: "02:12", end: "02:17", location: KITCHEN, state: ALERT}
    night: woken
  - id: pulse
    name: Waking pulse
    source: Smartwatch
    flavor: Seventy-four a minute, and climbing with your temper.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "02:03", end: "02:25", state: AWAKE}
    night: woken
  - id: wifi
    name: Phone on the home Wi-Fi
    source: Router
    flavor: Three bars, never once dropped.
    min_power: 5
    max_power: 16
    proves: [LOCATION]
    claim: {start: "02:00", end: "02:25", location: HOME}
    night: woken
  - id: steps
    name: 212 steps
    source: Smartwatch
    flavor: With the limp that you got from the coffee table.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "02:04", end: "02:20", location: HOME, state: ACTIVE}
    night: woken
  - id: sister
    name: Your sister vouches for you
    source: Group chat
    flavor: '"Only you would text me at this hour," she writes.'
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "02:08", end: "02:15", location: HOME, state: ALERT}
    night: woken
  - id: recipe
    name: Toastie recipe opened
    source: Kitchen panel
    flavor: You scrolled past the whole life story to reach it.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:14", end: "02:18", location: KITCHEN, state: ALERT}
    night: woken
    scenarios: [fridge]
  - id: plate
    name: Plate and knife set out
    source: Drawer sensor
    flavor: This snack was planned.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "02:12", end: "02:14", location: KITCHEN, state: ACTIVE}
    night: woken
    scenarios: [fridge]
  - id: forecast
    name: Checked the frost warning
    source: Weather app
    flavor: Minus six. You looked twice.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:07", end: "02:10", location: LIVING_ROOM, state: ALERT}
    night: woken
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
    night: woken
    scenarios: [thermostat]
  - id: dosage
    name: Dosage looked up
    source: Pharmacy app
    flavor: You read the leaflet down to the side effects.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:06", end: "02:11", location: LIVING_ROOM, state: ALERT}
    night: woken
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
    night: woken
    scenarios: [cabinet]
  - id: collar
    name: Checked the cat's collar tag
    source: Pet tracker
    flavor: Biscuit is on the step, and you zoomed in to be sure.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:05", end: "02:08", location: LIVING_ROOM, state: ALERT}
    night: woken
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
    night: woken
    scenarios: [cat]
  - id: nine_volt
    name: Spare battery found
    source: Drawer sensor
    flavor: Nine volts, from under the birthday candles.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    claim: {start: "02:12", end: "02:16", location: KITCHEN, state: ACTIVE}
    night: woken
    scenarios: [chirp]
  - id: stopwatch
    name: Chirps timed
    source: Stopwatch app
    flavor: One every forty seconds. You have a chart.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "02:05", end: "02:10", location: LIVING_ROOM, state: ALERT}
    night: woken
    scenarios: [chirp]
  - id: deep_sleep
    name: Perfect biometric match
    source: Sleep ring
    flavor: Its best reading all week, taken in deep sleep just minutes ago.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    claim: {start: "02:02", end: "02:24", location: BEDROOM, state: ASLEEP}
    tell: deep sleep just minutes ago
    night: woken
  - id: nap
    name: Twenty minutes on camera
    source: Living room camera
    flavor: A clear view of your face, dozing on the sofa.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LOCATION]
    claim: {start: "02:04", end: "02:25", location: LIVING_ROOM, state: ASLEEP}
    tell: dozing on the sofa
    night: woken
  - id: receipt
    name: Signed receipt
    source: Petrol station
    flavor: Your signature, witnessed at a till across town.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, INTENT]
    claim: {start: "02:08", end: "02:12", location: OUTSIDE, state: AWAKE}
    tell: across town
    night: woken
  - id: plan
    name: A written plan
    source: Notes app
    flavor: Five numbered reasons, all typed without getting out of bed.
    min_power: 7
    max_power: 23
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:01", end: "02:18", location: BEDROOM, state: ALERT}
    tell: without getting out of bed
    night: woken
  - id: raid
    name: Boss fight won
    source: Games console
    flavor: Flawless reflexes. You never once left the sofa.
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "02:02", end: "02:22", location: LIVING_ROOM, state: ALERT}
    tell: never once left the sofa
    night: woken
  # At work until 23:50, in at 00:16, then the kitchen, the bathroom and the living room.
  - id: handover
    name: Handover notes filed
    source: Work laptop
    flavor: Nine hundred words, and not a typo.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    claim: {start: "23:15", end: "23:35", location: WORK, state: ALERT}
    night: late_shift
  - id: stock_count
    name: Stock count balanced
    source: Work scanner
    flavor: Four thousand items, and you found the missing one.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "23:25", end: "23:43", location: WORK, state: ALERT}
    night: late_shift
  - id: clock_out
    name: Clocked out
    source: Palm reader
    flavor: A warm hand, twelve minutes late.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LIVENESS]
    claim: {start: "23:42", end: "23:42", location: WORK}
    night: late_shift
  - id: guard
    name: The night guard's word
    source: A text message
    flavor: He is fairly sure that he waved to you, or to your coat.
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "23:45", end: "23:50", location: WORK}
    night: late_shift
  - id: key
    name: Your key in the door
    source: Front door lock
    flavor: The one with the bent tooth.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LOCATION]
    claim: {start: "00:16", end: "00:17", location: HOME, state: AWAKE}
    night: late_shift
  - id: shoes
    name: Shoes kicked off
    source: Hall microphone
    flavor: Two thuds and a long sigh.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "00:17", end: "00:18", location: HOME}
    night: late_shift
  - id: lanyard
    name: Lanyard in the fruit bowl
    source: Kitchen camera
    flavor: The photo is old, but the scowl is current.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    claim: {start: "00:18", end: "00:20", location: KITCHEN}
    night: late_shift
  - id: post
    name: Post sorted
    source: Recycling bin
    flavor: Three bills kept and one pizza menu studied.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "00:19", end: "00:24", location: KITCHEN, state: AWAKE}
    night: late_shift
  - id: motion
    name: Kitchen motion
    source: Ceiling sensor
    flavor: Three laps of the table, and a pause at the biscuit tin.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    claim: {start: "00:18", end: "00:24", location: KITCHEN, state: ACTIVE}
    night: late_shift
  - id: rant
    name: A speech about your manager
    source: Kitchen speaker
    flavor: Four minutes without notes. It matches Tuesday's.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "00:20", end: "00:24", location: KITCHEN, state: AWAKE}
    night: late_shift
  - id: mug
    name: A warm mug
    source: Your word
    flavor: It was warm a minute ago. You would swear to it.
    min_power: 6
    max_power: 18
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "00:22", end: "00:24", location: KITCHEN}
    night: late_shift
  - id: magnets
    name: Message in fridge magnets
    source: Your own photo
    flavor: It says I MEAN 1T. You were short of a letter.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "00:21", end: "00:24", location: KITCHEN, state: AWAKE}
    night: late_shift
  - id: lenses
    name: Contact lenses out
    source: Bathroom mirror
    flavor: Both, at the first attempt, into the right pots.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "00:25", end: "00:27", location: BATHROOM, state: AWAKE}
    night: late_shift
  - id: soap
    name: Twenty-second handwash
    source: Soap dispenser
    flavor: You sang the whole song, twice.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    claim: {start: "00:25", end: "00:26", location: BATHROOM, state: ACTIVE}
    night: late_shift
  - id: humming
    name: Humming in the bathroom
    source: Shower speaker
    flavor: It guessed the singer. It would not guess the song.
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "00:26", end: "00:30", location: BATHROOM, state: AWAKE}
    night: late_shift
  - id: plaster
    name: Blister dressed
    source: First aid box
    flavor: Only the living get blisters.
    min_power: 5
    max_power: 16
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "00:28", end: "00:30", location: BATHROOM, state: ACTIVE}
    night: late_shift
  - id: lamp
    name: Lamp dimmed by voice
    source: Living room speaker
    flavor: You said please, which narrows it down.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LOCATION]
    claim: {start: "00:31", end: "00:31", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
  - id: footstool
    name: Feet up
    source: Reclining chair
    flavor: Fully back, with a noise from both of you.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "00:31", end: "00:39", location: LIVING_ROOM, state: IDLE}
    night: late_shift
  - id: quiz
    name: Quiz streak kept
    source: A screenshot
    flavor: Ten out of ten. The clock is cropped off.
    min_power: 7
    max_power: 19
    proves: [ALERTNESS]
    trust: SKETCHY
    claim: {start: "00:31", end: "00:36", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
  - id: reminder
    name: Your reminder went off
    source: Living room speaker
    flavor: '"Ask AURA, and do not take no." You confirmed it.'
    min_power: 6
    max_power: 18
    proves: [INTENT]
    claim: {start: "00:31", end: "00:33", location: LIVING_ROOM}
    night: late_shift
  - id: nodding
    name: Head nodding
    source: Headphones
    flavor: Either the music was good or your neck has given up.
    min_power: 5
    max_power: 16
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "00:35", end: "00:39", location: LIVING_ROOM, state: DROWSY}
    night: late_shift
  - id: air
    name: Someone is breathing
    source: Air monitor
    flavor: Carbon dioxide is up by about one adult.
    min_power: 4
    max_power: 15
    proves: [LIVENESS, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "00:18", end: "00:42", location: HOME, state: IDLE}
    night: late_shift
  - id: bank
    name: Bank check passed
    source: Banking app
    flavor: You picked out every traffic light.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "00:27", end: "00:29", state: AWAKE}
    night: late_shift
  - id: pizza
    name: Pizza out of the freezer
    source: Freezer door
    flavor: You read the cooking time aloud, and checked it.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "00:20", end: "00:23", location: KITCHEN, state: AWAKE}
    night: late_shift
    scenarios: [oven]
  - id: timer
    name: Twelve-minute timer named
    source: Living room speaker
    flavor: You called it "do not burn the flat down".
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "00:31", end: "00:32", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
    scenarios: [oven]
  - id: physio
    name: Physio's advice opened
    source: Health app
    flavor: '"A hot soak after long shifts." You highlighted it.'
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "00:32", end: "00:36", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
    scenarios: [bath]
  - id: towel
    name: Towel put on to warm
    source: Towel rail
    flavor: The big one, kept for occasions.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "00:29", end: "00:30", location: BATHROOM, state: ACTIVE}
    night: late_shift
    scenarios: [bath]
  - id: letter
    name: Letter spellchecked
    source: Mail app
    flavor: You took out "buffoon" in two places out of three.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "00:31", end: "00:38", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
    scenarios: [resign]
  - id: desk_box
    name: Desk cleared
    source: Office camera
    flavor: One box, one fern, and one stapler that may not be yours.
    min_power: 6
    max_power: 18
    proves: [INTENT, IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "23:36", end: "23:44", location: WORK, state: ALERT}
    night: late_shift
    scenarios: [resign]
  - id: rota
    name: Tomorrow's rota checked
    source: Staff app
    flavor: Your name is not on it. You read it three times.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "00:19", end: "00:23", location: KITCHEN, state: AWAKE}
    night: late_shift
    scenarios: [alarm]
  - id: eye_mask
    name: Eye mask unwrapped
    source: Bathroom cabinet
    flavor: It says DO NOT DISTURB in sequins.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "00:28", end: "00:30", location: BATHROOM}
    night: late_shift
    scenarios: [alarm]
  - id: menu
    name: Order filled in
    source: Noodle bar app
    flavor: Number 32, no coriander, with directions to your door.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "00:31", end: "00:35", location: LIVING_ROOM, state: AWAKE}
    night: late_shift
    scenarios: [takeaway]
  - id: bare_shelves
    name: Cupboards searched
    source: Door contacts
    flavor: All six, and then the first again in case.
    min_power: 5
    max_power: 16
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "00:19", end: "00:24", location: KITCHEN, state: ACTIVE}
    night: late_shift
    scenarios: [takeaway]
  - id: terminal
    name: Two-factor login
    source: Company security
    flavor: Password, token and all, from the office desk that you never left.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "23:30", end: "00:24", location: WORK, state: ALERT}
    tell: the office desk that you never left
    night: late_shift
  - id: tucked_in
    name: Sleep score of 94
    source: Bed frame
    flavor: Your own heartbeat, tucked up in bed since eleven.
    min_power: 7
    max_power: 23
    proves: [LIVENESS, LOCATION]
    claim: {start: "23:00", end: "00:40", location: BEDROOM, state: ASLEEP}
    tell: tucked up in bed since eleven
    night: late_shift
  - id: night_bus
    name: Travel pass tapped
    source: Night bus
    flavor: Your name and photo, with nine stops still to go.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    claim: {start: "00:22", end: "00:34", location: OUTSIDE, state: AWAKE}
    tell: nine stops still to go
    night: late_shift
  - id: bread
    name: Sourdough fed and folded
    source: Kitchen scale
    flavor: Exact to the gram. You have been at the worktop all evening.
    min_power: 7
    max_power: 23
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "22:30", end: "00:36", location: KITCHEN, state: ACTIVE}
    tell: at the worktop all evening
    night: late_shift
  - id: overtime
    name: Overtime accepted
    source: Staff app
    flavor: Read, understood and signed, before starting a further hour.
    min_power: 7
    max_power: 23
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:45", end: "00:40", location: WORK, state: ALERT}
    tell: starting a further hour
    night: late_shift
  # At the gym until 21:55, in at 22:16, then the bathroom, the bedroom and the kitchen.
  - id: rowing
    name: Five kilometres rowed
    source: Rowing machine
    flavor: A personal best, with nobody there to see it.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "21:18", end: "21:44", location: GYM, state: ACTIVE}
    night: gym
  - id: spin
    name: Spin class register
    source: Gym wristband
    flavor: Bike nine. You were the one who kept time.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "21:10", end: "21:48", location: GYM, state: ACTIVE}
    night: gym
  - id: locker
    name: Locker emptied
    source: Gym wristband
    flavor: Number 41, as always.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    claim: {start: "21:50", end: "21:52", location: GYM}
    night: gym
  - id: gym_selfie
    name: Changing room selfie
    source: Your camera roll
    flavor: Mostly steam.
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "21:53", end: "21:55", location: GYM}
    night: gym
  - id: door_code
    name: Door code, first try
    source: Front door lock
    flavor: Eight digits, with arms that you could barely lift.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LOCATION]
    claim: {start: "22:16", end: "22:17", location: HOME, state: AWAKE}
    night: gym
  - id: kit_bag
    name: Kit bag detected
    source: Air monitor
    flavor: It has turned the purifier up to full.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "22:17", end: "22:40", location: HOME}
    night: gym
  - id: rinse
    name: Four-minute shower
    source: Water meter
    flavor: At your temperature, which nobody else can stand.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "22:18", end: "22:22", location: BATHROOM, state: AWAKE}
    night: gym
  - id: fog
    name: Fog on the mirror
    source: Bathroom mirror
    flavor: Somebody breathed on it, and drew a face.
    min_power: 5
    max_power: 16
    proves: [LIVENESS]
    claim: {start: "22:22", end: "22:25", location: BATHROOM}
    night: gym
  - id: flex
    name: Flexing
    source: Bathroom mirror
    flavor: Face matched. It offers no view on the arms.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LIVENESS]
    claim: {start: "22:23", end: "22:25", location: BATHROOM, state: AWAKE}
    night: gym
  - id: aria
    name: An aria
    source: Building chat
    flavor: 4B asks whoever is being murdered to do it quietly.
    min_power: 7
    max_power: 19
    proves: [LIVENESS, ALERTNESS]
    trust: SKETCHY
    claim: {start: "22:18", end: "22:24", location: BATHROOM, state: AWAKE}
    night: gym
  - id: pep_talk
    name: Pep talk to the mirror
    source: Your word
    flavor: '"You are going to ask, and she is going to say yes."'
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "22:24", end: "22:25", location: BATHROOM, state: AWAKE}
    night: gym
  - id: wardrobe
    name: Wardrobe opened
    source: Door contact
    flavor: The dressing gown has left its hook.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    claim: {start: "22:26", end: "22:27", location: BEDROOM}
    night: gym
  - id: face
    name: Face unlock
    source: Your phone
    flavor: Lifted from the bedside charger, eyes open.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LIVENESS]
    claim: {start: "22:26", end: "22:27", location: BEDROOM, state: AWAKE}
    night: gym
  - id: sock_pairs
    name: Nine pairs of socks matched
    source: Bedroom camera
    flavor: Including the navy and the nearly navy.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "22:26", end: "22:31", location: BEDROOM, state: ALERT}
    night: gym
  - id: back
    name: A creaking back
    source: Bedroom speaker
    flavor: That was either you or the floorboard.
    min_power: 6
    max_power: 18
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "22:29", end: "22:31", location: BEDROOM}
    night: gym
  - id: flop
    name: Face down on the duvet
    source: Bed frame
    flavor: One adult, dropped from a height.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "22:30", end: "22:31", location: BEDROOM, state: DROWSY}
    night: gym
  - id: to_do
    name: Top of the to-do list
    source: Notes app
    flavor: You moved "ask AURA" above "pay the rent".
    min_power: 6
    max_power: 18
    proves: [INTENT]
    claim: {start: "22:28", end: "22:31", location: BEDROOM, state: ALERT}
    night: gym
  - id: macros
    name: Protein worked out
    source: Food diary
    flavor: Long division, in your head, to one decimal place.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "22:32", end: "22:36", location: KITCHEN, state: ALERT}
    night: gym
  - id: bottle
    name: Water bottle refilled
    source: Kitchen tap
    flavor: The one with your name down the side.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "22:32", end: "22:33", location: KITCHEN, state: AWAKE}
    night: gym
  - id: banana
    name: A banana is missing
    source: Your own photo
    flavor: There were five. You did not photograph the five.
    min_power: 6
    max_power: 18
    proves: [LOCATION, LIVENESS]
    trust: SKETCHY
    claim: {start: "22:32", end: "22:38", location: KITCHEN}
    night: gym
  - id: egg
    name: Caught a falling egg
    source: Your word
    flavor: One-handed, behind your back. Nobody saw.
    min_power: 7
    max_power: 19
    proves: [ALERTNESS]
    trust: SKETCHY
    claim: {start: "22:32", end: "22:35", location: KITCHEN, state: ALERT}
    night: gym
  - id: slump
    name: Slumped at the table
    source: Ceiling sensor
    flavor: Warm, breathing, and staring at a spoon.
    min_power: 4
    max_power: 15
    proves: [LIVENESS, LOCATION]
    claim: {start: "22:37", end: "22:40", location: KITCHEN, state: DROWSY}
    night: gym
  - id: recovery
    name: Recovery heart rate
    source: Chest strap
    flavor: Coming down nicely, with the little skip that is yours.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "22:16", end: "22:38", state: AWAKE}
    night: gym
  - id: quiet_cycle
    name: Quiet cycle chosen
    source: Washing machine
    flavor: Three menus deep. Nobody gets there by accident.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "22:33", end: "22:36", location: KITCHEN, state: ALERT}
    night: gym
    scenarios: [laundry]
  - id: hamper
    name: Hamper emptied
    source: Hamper lid
    flavor: Your only smart shirt was at the bottom.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "22:26", end: "22:28", location: BEDROOM}
    night: gym
    scenarios: [laundry]
  - id: jug
    name: Jug loaded
    source: Blender
    flavor: Spinach, oats and something called Mega Whey.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "22:32", end: "22:35", location: KITCHEN, state: AWAKE}
    night: gym
    scenarios: [blender]
  - id: decibels
    name: Decibels looked up
    source: Blender manual
    flavor: You noted that it is quieter than a jet.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "22:27", end: "22:31", location: BEDROOM, state: ALERT}
    night: gym
    scenarios: [blender]
  - id: sprain
    name: '"Ankle, purple" searched'
    source: Health app
    flavor: You skipped the part about amputation and got to "ice".
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "22:26", end: "22:30", location: BEDROOM, state: ALERT}
    night: gym
    scenarios: [ice]
  - id: hopping
    name: Hopping
    source: Floor sensor
    flavor: Twelve steps, every one of them with the left foot.
    min_power: 5
    max_power: 16
    proves: [INTENT, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "22:32", end: "22:34", location: KITCHEN}
    night: gym
    scenarios: [ice]
  - id: spanner
    name: Allen key located
    source: Drawer sensor
    flavor: The right size, out of a drawer of nineteen.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "22:32", end: "22:37", location: KITCHEN, state: ALERT}
    night: gym
    scenarios: [drill]
  - id: stud
    name: Wall tapped for a stud
    source: Bedroom speaker
    flavor: Knock, knock, knock, thud, "aha".
    min_power: 5
    max_power: 16
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "22:27", end: "22:31", location: BEDROOM, state: AWAKE}
    night: gym
    scenarios: [drill]
  - id: small_print
    name: Small print read
    source: Gym website
    flavor: All eleven pages, including the one in grey.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "22:32", end: "22:38", location: KITCHEN, state: ALERT}
    night: gym
    scenarios: [membership]
  - id: never_again
    name: '"Never again"'
    source: Rowing machine
    flavor: Said clearly, at the four-kilometre mark.
    min_power: 5
    max_power: 16
    proves: [INTENT, IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "21:38", end: "21:47", location: GYM, state: ACTIVE}
    night: gym
    scenarios: [membership]
  - id: treadmill
    name: Peak heart rate
    source: Fitness profile
    flavor: Never more alive, and still going on treadmill six.
    min_power: 7
    max_power: 23
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "21:50", end: "22:35", location: GYM, state: ACTIVE}
    tell: still going on treadmill six
    night: gym
  - id: early_night
    name: Steady breathing
    source: Bedside radar
    flavor: Twelve breaths a minute, the slow kind that comes with dreaming.
    min_power: 7
    max_power: 23
    proves: [LIVENESS, LOCATION]
    claim: {start: "22:18", end: "22:38", state: ASLEEP}
    tell: dreaming
    night: gym
  - id: chips
    name: Card payment
    source: The Codfather
    flavor: Your card and your PIN, after a long queue for chips.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, INTENT]
    claim: {start: "22:15", end: "22:30", location: OUTSIDE, state: AWAKE}
    tell: a long queue for chips
    night: gym
  - id: box_set
    name: Three episodes running
    source: Television
    flavor: Your profile, your face, and a whole evening on the sofa.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LOCATION]
    claim: {start: "20:30", end: "22:40", location: LIVING_ROOM, state: IDLE}
    tell: a whole evening on the sofa
    night: gym
  - id: trainer
    name: Training plan agreed
    source: Your trainer
    flavor: '"Sharp as a tack, and stayed on to talk until closing."'
    min_power: 7
    max_power: 23
    proves: [INTENT, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "21:52", end: "22:30", location: GYM, state: ACTIVE}
    tell: stayed on to talk until closing
    night: gym
  # At the cafe until 03:12, in at 03:23, then the living room, the kitchen and the bedroom.
  - id: essay
    name: Notes saved, again
    source: Laptop history
    flavor: Final, version 7, really final.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "01:50", end: "03:05", location: COFFEE_SHOP, state: ALERT}
    night: cafe
  - id: loyalty
    name: Loyalty card stamped
    source: Night Owl Cafe
    flavor: The ninth coffee of ten. They spelled your name right.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    claim: {start: "03:00", end: "03:02", location: COFFEE_SHOP}
    night: cafe
  - id: change
    name: Wrong change spotted
    source: Night Owl Cafe
    flavor: Twenty pence, in their favour. You were gracious.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "03:09", end: "03:11", location: COFFEE_SHOP, state: ALERT}
    night: cafe
  - id: barista
    name: The barista remembers you
    source: A note on a napkin
    flavor: '"Corner table, kept sighing."'
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LIVENESS]
    trust: SKETCHY
    claim: {start: "02:55", end: "03:12", location: COFFEE_SHOP}
    night: cafe
  - id: doorbell
    name: Face at the door
    source: Doorbell camera
    flavor: You, with a pencil behind each ear.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LOCATION]
    claim: {start: "03:23", end: "03:24", location: HOME, state: AWAKE}
    night: cafe
  - id: umbrella
    name: Umbrella in the stand
    source: Leak detector
    flavor: It has reported a small flood.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    trust: PLAUSIBLE
    claim: {start: "03:24", end: "03:25", location: HOME}
    night: cafe
  - id: docked
    name: Laptop docked
    source: Living room desk
    flavor: Unlocked by the finger with the ink on it.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LOCATION]
    claim: {start: "03:25", end: "03:26", location: LIVING_ROOM, state: AWAKE}
    night: cafe
  - id: flashcards
    name: Forty flashcards
    source: Study app
    flavor: Thirty-eight right, and one of the others is debatable.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "03:26", end: "03:31", location: LIVING_ROOM, state: AWAKE}
    night: cafe
  - id: knee
    name: A jiggling knee
    source: Floor sensor
    flavor: Two hundred beats a minute. That will be the espresso.
    min_power: 5
    max_power: 16
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "03:25", end: "03:31", location: LIVING_ROOM, state: ACTIVE}
    night: cafe
  - id: goldfish
    name: The goldfish saw you
    source: Tank camera
    flavor: A face, or a lamp, through a good deal of water.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LOCATION]
    trust: SKETCHY
    claim: {start: "03:27", end: "03:31", location: LIVING_ROOM}
    night: cafe
  - id: rehearsal
    name: Request rehearsed
    source: Living room speaker
    flavor: Three takes, the last with a catch in the voice.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    claim: {start: "03:29", end: "03:31", location: LIVING_ROOM, state: AWAKE}
    night: cafe
  - id: spices
    name: Spices put in order
    source: Shelf sensor
    flavor: Allspice to za'atar. Anything but revise.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "03:32", end: "03:38", location: KITCHEN, state: ACTIVE}
    night: cafe
  - id: cereal
    name: Cereal, standing up
    source: Kitchen speaker
    flavor: Crunching, at the pace of a living thing.
    min_power: 4
    max_power: 15
    proves: [LIVENESS, LOCATION]
    claim: {start: "03:32", end: "03:36", location: KITCHEN, state: AWAKE}
    night: cafe
  - id: toe
    name: Stubbed toe
    source: Kitchen speaker
    flavor: The word that followed is one of your favourites.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "03:32", end: "03:32", location: KITCHEN, state: ACTIVE}
    night: cafe
  - id: crumbs
    name: A trail of crumbs
    source: Your own photo
    flavor: Fresh, you say, and leading to the bread bin.
    min_power: 6
    max_power: 18
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "03:35", end: "03:38", location: KITCHEN}
    night: cafe
  - id: juggling
    name: Three oranges juggled
    source: A blurry video
    flavor: Two oranges are visible. The third is implied.
    min_power: 7
    max_power: 19
    proves: [ALERTNESS, LIVENESS]
    trust: SKETCHY
    claim: {start: "03:33", end: "03:38", location: KITCHEN, state: ACTIVE}
    night: cafe
  - id: reading
    name: Four pages read
    source: E-reader
    flavor: At your usual pace, with one word looked up.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    claim: {start: "03:39", end: "03:44", location: BEDROOM, state: AWAKE}
    night: cafe
  - id: voice_note
    name: Voice note to self
    source: Your phone
    flavor: It opens with your name and ends in a mumble.
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "03:39", end: "03:42", location: BEDROOM, state: DROWSY}
    night: cafe
  - id: blinds
    name: Blinds drawn by hand
    source: Bedroom blinds
    flavor: Against a bird that has started early.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    claim: {start: "03:39", end: "03:40", location: BEDROOM}
    night: cafe
  - id: eye_rub
    name: Eyes rubbed
    source: Smart glasses
    flavor: Lifted for ten seconds, and put back crooked.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    claim: {start: "03:41", end: "03:45", location: BEDROOM, state: DROWSY}
    night: cafe
  - id: biro
    name: Written on your hand
    source: Your own photo
    flavor: '"ASK HER", in biro, next to an older "MILK".'
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "03:39", end: "03:41", location: BEDROOM}
    night: cafe
  - id: caffeine
    name: Caffeine alert
    source: Smartwatch
    flavor: It doubts that you will sleep before Thursday.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "03:23", end: "03:45", state: AWAKE}
    night: cafe
  - id: meter
    name: Lights on everywhere
    source: Smart meter
    flavor: Your trademark, room after room.
    min_power: 5
    max_power: 16
    proves: [LOCATION]
    claim: {start: "03:24", end: "03:46", location: HOME}
    night: cafe
  - id: portal
    name: Upload attempted
    source: Course portal
    flavor: The right file, to the right module, three times.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "03:26", end: "03:31", location: LIVING_ROOM, state: AWAKE}
    night: cafe
    scenarios: [router]
  - id: cable
    name: Hunted for a cable
    source: Drawer sensor
    flavor: You went through the drawer of all the cables.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "03:32", end: "03:35", location: KITCHEN, state: ACTIVE}
    night: cafe
    scenarios: [router]
  - id: paper
    name: Paper tray filled
    source: Printer
    flavor: Squared off, fanned, and spoken to kindly.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "03:28", end: "03:31", location: LIVING_ROOM, state: ACTIVE}
    night: cafe
    scenarios: [printer]
  - id: margins
    name: Margins checked
    source: Thesis guidelines
    flavor: Forty millimetres on the left. You used a ruler.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:58", end: "03:10", location: COFFEE_SHOP, state: ALERT}
    night: cafe
    scenarios: [printer]
  - id: beans
    name: Beans weighed
    source: Kitchen scale
    flavor: Eighteen grams exactly, with a shaking hand.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "03:32", end: "03:35", location: KITCHEN, state: ACTIVE}
    night: cafe
    scenarios: [espresso]
  - id: syllabus
    name: Chapters counted
    source: Study app
    flavor: Four to go. You said a number of things about that.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "03:25", end: "03:29", location: LIVING_ROOM, state: AWAKE}
    night: cafe
    scenarios: [espresso]
  - id: time_zones
    name: Time zones worked out
    source: World clock
    flavor: It is mid-afternoon in Sydney. You allowed for summer time.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "03:25", end: "03:28", location: LIVING_ROOM, state: AWAKE}
    night: cafe
    scenarios: [call]
  - id: birthday
    name: '"Happy Birthday", practised'
    source: Bedroom speaker
    flavor: It is nearly sure that that was the tune.
    min_power: 6
    max_power: 18
    proves: [INTENT, IDENTITY]
    trust: SKETCHY
    claim: {start: "03:39", end: "03:41", location: BEDROOM, state: AWAKE}
    night: cafe
    scenarios: [call]
  - id: lux
    name: Study on bright light read
    source: Library login
    flavor: You even checked the size of the sample.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "02:50", end: "03:09", location: COFFEE_SHOP, state: ALERT}
    night: cafe
    scenarios: [lights]
  - id: torch
    name: Reading by torch
    source: Your phone
    flavor: Six minutes of it, with the phone held in your teeth.
    min_power: 5
    max_power: 16
    proves: [INTENT, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "03:39", end: "03:45", location: BEDROOM}
    night: cafe
    scenarios: [lights]
  - id: refill
    name: A tenth coffee, free
    source: Night Owl Cafe
    flavor: Signed for at the corner table, which you still have not left.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, INTENT]
    claim: {start: "03:10", end: "03:40", location: COFFEE_SHOP}
    tell: which you still have not left
    night: cafe
  - id: keyboard
    name: Nine pages of the letter J
    source: Laptop history
    flavor: Typed by your own forehead, fast asleep at the desk.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LOCATION]
    claim: {start: "03:25", end: "03:44", location: LIVING_ROOM, state: ASLEEP}
    tell: fast asleep at the desk
    night: cafe
  - id: taxi
    name: Five-star passenger
    source: Taxi app
    flavor: '"Chatty and wide awake," says the driver, who still has you in the cab.'
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "03:20", end: "03:45", location: OUTSIDE, state: AWAKE}
    tell: still has you in the cab
    night: cafe
  - id: long_bath
    name: Long hot bath
    source: Water heater
    flavor: Proof of life, and of a whole hour spent in the tub.
    min_power: 7
    max_power: 23
    proves: [LIVENESS, LOCATION]
    claim: {start: "02:45", end: "03:45", location: BATHROOM, state: AWAKE}
    tell: a whole hour spent in the tub
    night: cafe
  - id: library
    name: Book renewed in person
    source: University library
    flavor: You argued down the fine at the all-night desk on campus.
    min_power: 7
    max_power: 23
    proves: [INTENT, ALERTNESS]
    claim: {start: "03:27", end: "03:35", location: OUTSIDE, state: AWAKE}
    tell: on campus
    night: cafe
  # Asleep until just before 05:00, then the kitchen, the bathroom and the living room.
  - id: six_hours
    name: Six hours, unbroken
    source: Sleep ring
    flavor: It has awarded you a small picture of a crown.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    claim: {start: "22:45", end: "04:51", location: BEDROOM, state: ASLEEP}
    night: dawn
  - id: grinding
    name: Teeth grinding
    source: Night guard
    flavor: Your dentist would know that bite anywhere.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "04:30", end: "04:58", location: BEDROOM, state: ASLEEP}
    night: dawn
  - id: duvet
    name: Duvet hogged
    source: Bed frame
    flavor: All of it, from nobody.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "04:20", end: "04:57", location: BEDROOM, state: ASLEEP}
    night: dawn
  - id: dream
    name: A dream about exams
    source: Your word
    flavor: Who else would be sitting your maths paper in a towel?
    min_power: 6
    max_power: 18
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "04:50", end: "04:58", location: BEDROOM, state: ASLEEP}
    night: dawn
  - id: snooze
    name: Alarm stopped, not snoozed
    source: Bedside clock
    flavor: A first. It has asked if you are well.
    min_power: 5
    max_power: 16
    proves: [INTENT, LOCATION]
    claim: {start: "05:00", end: "05:01", location: BEDROOM, state: DROWSY}
    night: dawn
  - id: porridge
    name: Porridge stirred
    source: Hob
    flavor: Clockwise, steadily, by someone with a pulse.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    claim: {start: "05:03", end: "05:10", location: KITCHEN, state: AWAKE}
    night: dawn
  - id: tea_bag
    name: Tea bag in the cereal
    source: Kitchen camera
    flavor: It is certainly you. It has seen you do this before.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    claim: {start: "05:02", end: "05:04", location: KITCHEN, state: DROWSY}
    night: dawn
  - id: shipping
    name: Shipping forecast recited
    source: Kitchen radio
    flavor: You got to Dogger before the announcer did.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "05:06", end: "05:10", location: KITCHEN, state: AWAKE}
    night: dawn
  - id: milk
    name: Milk sniffed
    source: Fridge door
    flavor: Opened, considered, and used anyway.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "05:02", end: "05:03", location: KITCHEN}
    night: dawn
  - id: milkman
    name: The milkman waved
    source: A note in a bottle
    flavor: '"Saw someone at your kitchen window. Or a plant."'
    min_power: 7
    max_power: 19
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "05:08", end: "05:10", location: KITCHEN, state: AWAKE}
    night: dawn
  - id: toothbrush
    name: Toothbrush session
    source: Toothbrush app
    flavor: Two full minutes, all four quadrants, eyes half shut.
    min_power: 4
    max_power: 15
    proves: [LIVENESS]
    claim: {start: "05:11", end: "05:13", location: BATHROOM, state: DROWSY}
    night: dawn
  - id: yelp
    name: Cold shower
    source: Shower speaker
    flavor: The yelp was yours, and nobody sleeps through that.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "05:11", end: "05:15", location: BATHROOM, state: ALERT}
    night: dawn
  - id: parting
    name: A straight parting
    source: Bathroom mirror
    flavor: It takes a steady hand and both eyes.
    min_power: 5
    max_power: 16
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "05:15", end: "05:17", location: BATHROOM, state: AWAKE}
    night: dawn
  - id: iris
    name: Iris scan
    source: Bathroom mirror
    flavor: Bloodshot, but a match.
    min_power: 7
    max_power: 19
    proves: [IDENTITY, LIVENESS]
    claim: {start: "05:16", end: "05:17", location: BATHROOM, state: AWAKE}
    night: dawn
  - id: pipes
    name: Knocking pipes
    source: Building chat
    flavor: 4B wishes to know who runs a tap at this hour.
    min_power: 6
    max_power: 18
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "05:11", end: "05:17", location: BATHROOM}
    night: dawn
  - id: steam_note
    name: Written in the steam
    source: Your word
    flavor: Your reasons, in full, on the mirror. They have since dried.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "05:14", end: "05:17", location: BATHROOM, state: AWAKE}
    night: dawn
  - id: salute
    name: Sun salutation
    source: Yoga mat
    flavor: No sun was available, but the form was good.
    min_power: 5
    max_power: 16
    proves: [LOCATION, LIVENESS]
    claim: {start: "05:18", end: "05:23", location: LIVING_ROOM, state: ACTIVE}
    night: dawn
  - id: crossword
    name: Crossword finished
    source: Newspaper app
    flavor: Even 14 down, which was unfair.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    claim: {start: "05:18", end: "05:26", location: LIVING_ROOM, state: ALERT}
    night: dawn
  - id: fern
    name: Fern watered
    source: Soil sensor
    flavor: Too much, as only you do.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "05:18", end: "05:19", location: LIVING_ROOM, state: ACTIVE}
    night: dawn
  - id: star_jumps
    name: Fifty star jumps
    source: Your word
    flavor: Well, some of them were stars.
    min_power: 7
    max_power: 19
    proves: [LIVENESS, ALERTNESS]
    trust: SKETCHY
    claim: {start: "05:18", end: "05:22", location: LIVING_ROOM, state: ACTIVE}
    night: dawn
  - id: agenda
    name: Today's plan confirmed
    source: Living room panel
    flavor: Item one is this. You ticked "Yes, really".
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:22", end: "05:27", location: LIVING_ROOM, state: ALERT}
    night: dawn
  - id: warming
    name: Skin warming up
    source: Smartwatch
    flavor: Half a degree since the alarm. You are booting.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "05:09", end: "05:28", state: AWAKE}
    night: dawn
  - id: slippers
    name: Slippers on the move
    source: Floor sensors
    flavor: A shuffle that it has on file under your name.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "05:02", end: "05:28", location: HOME}
    night: dawn
  - id: boarding
    name: Checked in
    source: Airline app
    flavor: Passport number from memory, and you dodged the insurance.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:19", end: "05:25", location: LIVING_ROOM, state: ALERT}
    night: dawn
    scenarios: [garage]
  - id: liquids
    name: Liquids bagged
    source: Bathroom cabinet
    flavor: Nine tiny bottles, and a hard choice about the tenth.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "05:14", end: "05:17", location: BATHROOM, state: AWAKE}
    night: dawn
    scenarios: [garage]
  - id: dough
    name: Dough knocked back
    source: Kitchen scale
    flavor: It rose all night, which is more than you did.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "05:05", end: "05:10", location: KITCHEN, state: AWAKE}
    night: dawn
    scenarios: [mixer]
  - id: icing
    name: Quantities tripled
    source: Recipe app
    flavor: Three-quarters of a cup, times three, unaided.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:18", end: "05:22", location: LIVING_ROOM, state: ALERT}
    night: dawn
    scenarios: [mixer]
  - id: lorry
    name: Bin lorry tracked
    source: Council website
    flavor: Four streets away and closing.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:20", end: "05:27", location: LIVING_ROOM, state: ALERT}
    night: dawn
    scenarios: [bins]
  - id: bin_bag
    name: Bag tied
    source: Kitchen bin
    flavor: A double knot, at arm's length.
    min_power: 5
    max_power: 16
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "05:08", end: "05:10", location: KITCHEN}
    night: dawn
    scenarios: [bins]
  - id: star_chart
    name: Comet located
    source: Star chart app
    flavor: Low in the east, just left of the gasworks.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:18", end: "05:24", location: LIVING_ROOM, state: ALERT}
    night: dawn
    scenarios: [roof]
  - id: flask
    name: Flask filled
    source: Kitchen tap
    flavor: Nobody fills a flask to stay indoors.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "05:07", end: "05:10", location: KITCHEN, state: AWAKE}
    night: dawn
    scenarios: [roof]
  - id: train_time
    name: Your mother's train checked
    source: Rail app
    flavor: On time, for once. You refreshed it in hope.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "05:18", end: "05:21", location: LIVING_ROOM, state: ALERT}
    night: dawn
    scenarios: [hoover]
  - id: scrubbing
    name: Frantic scrubbing
    source: Bathroom speaker
    flavor: It sounds like grout, or a badger.
    min_power: 6
    max_power: 18
    proves: [INTENT, LIVENESS]
    trust: SKETCHY
    claim: {start: "05:13", end: "05:17", location: BATHROOM, state: ACTIVE}
    night: dawn
    scenarios: [hoover]
  - id: lie_in
    name: Resting pulse of 52
    source: Sleep ring
    flavor: Unmistakably yours, as you slept on through the alarm.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    claim: {start: "04:55", end: "05:28", location: BEDROOM, state: ASLEEP}
    tell: slept on through the alarm
    night: dawn
  - id: park_run
    name: Fastest lap
    source: Running app
    flavor: Wide awake and flying, twice round the park.
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, LIVENESS]
    claim: {start: "05:02", end: "05:24", location: OUTSIDE, state: ACTIVE}
    tell: twice round the park
    night: dawn
  - id: first_in
    name: First through the turnstile
    source: Staff entrance
    flavor: Your badge and your face, at the office before anyone.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, INTENT]
    claim: {start: "05:10", end: "05:15", location: WORK, state: AWAKE}
    tell: at the office
    night: dawn
  - id: all_nighter
    name: Jigsaw finished
    source: Living room camera
    flavor: A thousand pieces, by someone who never went to bed.
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "01:00", end: "05:20", location: LIVING_ROOM, state: ALERT}
    tell: never went to bed
    night: dawn
  - id: pillow_mail
    name: Request put in writing
    source: Mail app
    flavor: Clear and firm, and sent from under the duvet a moment ago.
    min_power: 7
    max_power: 23
    proves: [INTENT, LOCATION]
    claim: {start: "05:05", end: "05:26", location: BEDROOM, state: AWAKE}
    tell: from under the duvet a moment ago
    night: dawn
  # Asleep on the sofa until 23:07, then the kitchen, the bathroom and the bedroom.
  - id: dozed
    name: Out by the second act
    source: Television camera
    flavor: Your face, with its mouth open, lit by a car chase.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, LOCATION]
    claim: {start: "22:20", end: "23:00", location: LIVING_ROOM, state: ASLEEP}
    night: film
  - id: popcorn
    name: Popcorn rising and falling
    source: Living room camera
    flavor: The bowl was on your chest, and your chest was working.
    min_power: 4
    max_power: 15
    proves: [LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "22:35", end: "23:07", location: LIVING_ROOM, state: ASLEEP}
    night: film
  - id: cushion
    name: Corduroy on your cheek
    source: Your own photo
    flavor: The stripes match the sofa, more or less.
    min_power: 6
    max_power: 18
    proves: [LOCATION]
    trust: SKETCHY
    claim: {start: "22:40", end: "23:07", location: LIVING_ROOM, state: ASLEEP}
    night: film
  - id: still_watching
    name: Yes, still watching
    source: Television
    flavor: It asked. You answered, eventually.
    min_power: 4
    max_power: 15
    proves: [LIVENESS, LOCATION]
    claim: {start: "23:08", end: "23:10", location: LIVING_ROOM, state: DROWSY}
    night: film
  - id: who_died
    name: '"Wait, who is he?"'
    source: Living room speaker
    flavor: Your voice, and your usual question.
    min_power: 5
    max_power: 16
    proves: [IDENTITY]
    trust: PLAUSIBLE
    claim: {start: "23:09", end: "23:10", location: LIVING_ROOM, state: DROWSY}
    night: film
  - id: bowl
    name: Bowl washed up
    source: Kitchen tap
    flavor: Washed, dried and put away. It is suspicious, but it happened.
    min_power: 5
    max_power: 16
    proves: [LOCATION, ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "23:11", end: "23:15", location: KITCHEN, state: AWAKE}
    night: film
  - id: cocoa
    name: Cocoa, seventy seconds
    source: Microwave
    flavor: Your saved setting, stopped one second before the beep.
    min_power: 6
    max_power: 18
    proves: [IDENTITY, ALERTNESS]
    claim: {start: "23:13", end: "23:17", location: KITCHEN, state: AWAKE}
    night: film
  - id: sneeze
    name: Three sneezes
    source: Kitchen speaker
    flavor: Always three. It has stopped saying "bless you" after one.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "23:11", end: "23:12", location: KITCHEN}
    night: film
  - id: pins
    name: Pins and needles
    source: Your word
    flavor: Your left leg is coming back to life, so the rest must be there.
    min_power: 6
    max_power: 18
    proves: [LIVENESS]
    trust: SKETCHY
    claim: {start: "23:11", end: "23:13", location: KITCHEN, state: DROWSY}
    night: film
  - id: coin
    name: A coin tossed
    source: Your word
    flavor: Heads, you ask her. It was heads by the third go.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "23:15", end: "23:17", location: KITCHEN, state: AWAKE}
    night: film
  - id: gargle
    name: Thirty-second gargle
    source: Bathroom speaker
    flavor: It cannot be done asleep, or not twice.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "23:18", end: "23:19", location: BATHROOM, state: AWAKE}
    night: film
  - id: face_mask
    name: Someone in a face mask
    source: Bathroom mirror
    flavor: Green, with your ears.
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    trust: SKETCHY
    claim: {start: "23:18", end: "23:23", location: BATHROOM, state: AWAKE}
    night: film
  - id: spider
    name: Spider evicted
    source: Bathroom window
    flavor: One glass, one postcard, and no hesitation.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "23:20", end: "23:23", location: BATHROOM, state: ACTIVE}
    night: film
  - id: warm_tiles
    name: Bare feet on the tiles
    source: Underfloor heating
    flavor: Two cold patches, in your size.
    min_power: 4
    max_power: 15
    proves: [LOCATION, LIVENESS]
    claim: {start: "23:18", end: "23:23", location: BATHROOM}
    night: film
  - id: fitted_sheet
    name: Fitted sheet, first go
    source: Bed frame
    flavor: Long side to long side. Few manage it by daylight.
    min_power: 6
    max_power: 18
    proves: [LOCATION, ALERTNESS]
    claim: {start: "23:24", end: "23:27", location: BEDROOM, state: ACTIVE}
    night: film
  - id: plot
    name: The plot, explained
    source: Film forum
    flavor: You found the hole in it from the half that you saw.
    min_power: 6
    max_power: 18
    proves: [ALERTNESS]
    trust: PLAUSIBLE
    claim: {start: "23:24", end: "23:31", location: BEDROOM, state: ALERT}
    night: film
  - id: diary
    name: Diary unlocked
    source: Diary app
    flavor: With your thumb, and the name of your first hamster.
    min_power: 7
    max_power: 19
    proves: [IDENTITY]
    claim: {start: "23:24", end: "23:25", location: BEDROOM, state: ALERT}
    night: film
  - id: pyjamas
    name: Pyjama drawer opened
    source: Drawer sensor
    flavor: The ones with the penguins.
    min_power: 4
    max_power: 15
    proves: [LOCATION]
    claim: {start: "23:24", end: "23:24", location: BEDROOM}
    night: film
  - id: ex
    name: Your ex recognises the tone
    source: A forwarded text
    flavor: '"Yes, that is exactly how you would put it."'
    min_power: 7
    max_power: 19
    proves: [IDENTITY, ALERTNESS]
    trust: SKETCHY
    claim: {start: "23:26", end: "23:33", location: BEDROOM, state: ALERT}
    night: film
  - id: countdown
    name: Cooling-off timer run down
    source: Bedside speaker
    flavor: You gave yourself five minutes to think better of it, and did not.
    min_power: 6
    max_power: 18
    proves: [INTENT]
    claim: {start: "23:26", end: "23:31", location: BEDROOM}
    night: film
  - id: second_wind
    name: Second wind
    source: Smartwatch
    flavor: It regrets to say that the nap has worked.
    min_power: 6
    max_power: 18
    proves: [LIVENESS, ALERTNESS]
    claim: {start: "23:12", end: "23:34", state: AWAKE}
    night: film
  - id: doors
    name: Three doors, in order
    source: Door contacts
    flavor: Each one left ajar, in your manner.
    min_power: 5
    max_power: 16
    proves: [IDENTITY, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "23:11", end: "23:30", location: HOME}
    night: film
  - id: no_spoilers
    name: Spoilers muted
    source: Your phone
    flavor: Nine keywords, including the butler.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:24", end: "23:28", location: BEDROOM, state: ALERT}
    night: film
    scenarios: [ending]
  - id: more_popcorn
    name: More popcorn made
    source: Microwave
    flavor: About forty minutes' worth.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "23:14", end: "23:17", location: KITCHEN, state: AWAKE}
    night: film
    scenarios: [ending]
  - id: reviews
    name: Two hundred reviews read
    source: Shopping app
    flavor: Even the one-star ones, which are about the courier.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:24", end: "23:33", location: BEDROOM, state: ALERT}
    night: film
    scenarios: [basket]
  - id: measured
    name: Worktop measured
    source: Laser measure
    flavor: It will fit, if the toaster goes.
    min_power: 5
    max_power: 16
    proves: [INTENT, LOCATION]
    trust: PLAUSIBLE
    claim: {start: "23:13", end: "23:17", location: KITCHEN, state: ACTIVE}
    night: film
    scenarios: [basket]
  - id: dew_point
    name: Temperatures compared
    source: Weather app
    flavor: Six degrees cooler outside. You showed your working.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:24", end: "23:27", location: BEDROOM, state: ALERT}
    night: film
    scenarios: [window]
  - id: flannel
    name: A wet flannel
    source: Bathroom tap
    flavor: Worn on the head, like a small sad hat.
    min_power: 5
    max_power: 16
    proves: [INTENT, LIVENESS]
    trust: PLAUSIBLE
    claim: {start: "23:21", end: "23:23", location: BATHROOM, state: AWAKE}
    night: film
    scenarios: [window]
  - id: spare_bed
    name: Spare pillow fetched
    source: Ottoman hinge
    flavor: The flat one. She is only your sister.
    min_power: 5
    max_power: 16
    proves: [INTENT]
    trust: PLAUSIBLE
    claim: {start: "23:24", end: "23:26", location: BEDROOM, state: ACTIVE}
    night: film
    scenarios: [visitor]
  - id: secret_question
    name: Caller questioned
    source: Your phone
    flavor: You asked who broke the vase in 2009. She still says you.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:19", end: "23:23", location: BATHROOM, state: AWAKE}
    night: film
    scenarios: [visitor]
  - id: tuner
    name: All four strings tuned
    source: Tuner app
    flavor: To within a hair, which is wasted on a ukulele.
    min_power: 6
    max_power: 18
    proves: [INTENT, ALERTNESS]
    claim: {start: "23:24", end: "23:29", location: BEDROOM, state: ALERT}
    night: film
    scenarios: [ukulele]
  - id: chorus
    name: A chorus, on kitchen roll
    source: Your own photo
    flavor: It rhymes "AURA" with "for her".
    min_power: 6
    max_power: 18
    proves: [INTENT]
    trust: SKETCHY
    claim: {start: "23:12", end: "23:17", location: KITCHEN, state: AWAKE}
    night: film
    scenarios: [ukulele]
  - id: credits
    name: A face in perfect repose
    source: Television camera
    flavor: A flawless match, still snoring when the credits ended.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LOCATION]
    claim: {start: "22:30", end: "23:32", location: LIVING_ROOM, state: ASLEEP}
    tell: still snoring when the credits ended
    night: film
  - id: cinema
    name: Ticket scanned
    source: The Regal
    flavor: Your name, your seat, and the late showing at the cinema.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, INTENT]
    claim: {start: "22:15", end: "23:30", location: OUTSIDE, state: AWAKE}
    tell: the late showing at the cinema
    night: film
  - id: commentary
    name: Every scene reviewed live
    source: Film forum
    flavor: Ninety sharp posts. You did not miss a minute.
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, INTENT]
    trust: PLAUSIBLE
    claim: {start: "22:00", end: "23:30", location: LIVING_ROOM, state: ALERT}
    tell: did not miss a minute
    night: film
  - id: street
    name: Doorbell portrait
    source: Doorbell camera
    flavor: Sharp, well lit, and taken from the far side of the street.
    min_power: 7
    max_power: 23
    proves: [IDENTITY, LIVENESS]
    claim: {start: "23:16", end: "23:22", location: OUTSIDE, state: ACTIVE}
    tell: far side of the street
    night: film
  - id: last_orders
    name: Pub quiz won
    source: The Dog and Router
    flavor: You got the tie-breaker, and stayed for last orders.
    min_power: 7
    max_power: 23
    proves: [ALERTNESS, LIVENESS]
    claim: {start: "22:00", end: "23:20", location: OUTSIDE, state: ALERT}
    tell: stayed for last orders
    night: film
  # Refutations, which fit every night.
  - id: lens
    name: Lens cleaning overdue
    source: Maintenance log
    flavor: The hall camera has been looking through a cobweb since March.
    min_power: 3
    max_power: 13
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
    refutes: [voiceprint]
  - id: karaoke
    name: Karaoke on Saturday
    source: A friend's video
    flavor: Somebody sang eleven power ballads and has not recovered.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [voiceprint]
  - id: weighted
    name: A weighted blanket
    source: Order history
    flavor: Nine kilos, and sold as "just like having someone there".
    min_power: 3
    max_power: 13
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
    refutes: [geofence]
  - id: magpie
    name: Tracker tag, missing
    source: Wildlife trust
    flavor: It was last seen being carried off by a magpie.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    refutes: [geofence]
  - id: battery
    name: Flat sensor battery
    source: Maintenance log
    flavor: The hall has been officially empty since Tuesday.
    min_power: 3
    max_power: 13
    refutes: [empty_hall]
  - id: parcel
    name: A parcel in the way
    source: Courier's photo
    flavor: Left in a safe place, which was in front of the sensor.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    refutes: [empty_hall]
  - id: expired
    name: The promise has expired
    source: House rules
    flavor: It was for January. You checked the small print.
    min_power: 3
    max_power: 13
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
    refutes: [replay]
  - id: firmware
    name: Known false alarm
    source: Release notes
    flavor: This version takes any echo for a recording.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [replay]
  - id: boiler
    name: The boiler is very loud
    source: Engineer's report
    flavor: '"Could drown out a brass band. Parts on order."'
    min_power: 3
    max_power: 13
    refutes: [silence]
  - id: cosy
    name: A tea cosy on the microphone
    source: Your own photo
    flavor: You do not recall why, but it looks snug.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [silence]
  - id: vpn
    name: VPN left on
    source: Laptop settings
    flavor: You were only in Lisbon for the television.
    min_power: 3
    max_power: 13
    refutes: [login]
  - id: aunt
    name: Your aunt has the password
    source: Family chat
    flavor: She has retired to Portugal, and likes your playlists.
    min_power: 4
    max_power: 14
    proves: [IDENTITY]
    trust: PLAUSIBLE
    refutes: [login]
  - id: posture
    name: Posture course completed
    source: A certificate
    flavor: Eight weeks, and four centimetres that you had all along.
    min_power: 4
    max_power: 14
    proves: [IDENTITY]
    refutes: [height]
  - id: big_hair
    name: Humidity at ninety percent
    source: Weather app
    flavor: The extra height is hair.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [height]
  - id: bulb
    name: The bulb is slow
    source: Lighting log
    flavor: It takes two seconds to come on. You were early, if anything.
    min_power: 3
    max_power: 13
    refutes: [reactions]
  - id: staring
    name: Staring contest champion
    source: A school trophy
    flavor: You saw the flash. You chose not to blink.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [reactions]
  - id: refund
    name: Trip refunded
    source: Guest house
    flavor: '"Sorry you cannot come. The roof is being seen to."'
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    refutes: [holiday]
  - id: wrong_year
    name: That was last year
    source: Calendar settings
    flavor: Whitby has been set to repeat annually.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [holiday]
  - id: fifth
    name: The fifth request
    source: AURA's own archive
    flavor: That one was the smoke alarm, and there was a fire.
    min_power: 4
    max_power: 14
    proves: [INTENT]
    refutes: [regret]
  - id: new_leaf
    name: A new leaf
    source: Your word
    flavor: You have changed since then. It was on Wednesday.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [regret]
  - id: circulation
    name: Cold hands, on record
    source: Health app
    flavor: The nurse has twice had to check that you were there.
    min_power: 4
    max_power: 14
    proves: [LIVENESS]
    refutes: [thermal]
  - id: foil
    name: A very good dressing gown
    source: The label
    flavor: '"Lets no heat escape." It was tested on a glacier.'
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [thermal]
  - id: hay_fever
    name: Hay fever, badly
    source: Pollen alert
    flavor: It has swollen your face and flattened your voice.
    min_power: 4
    max_power: 14
    refutes: [hall_camera, voiceprint]
  - id: microphone
    name: Microphone recall notice
    source: The maker
    flavor: This batch hears very little, and takes that for a stranger.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [voiceprint, silence]
  - id: old_phone
    name: Old phone, sold on
    source: Auction receipt
    flavor: It is still signed in, and belongs to a man called Keith, who travels.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    trust: PLAUSIBLE
    refutes: [geofence, login]
  - id: socks
    name: Very quiet socks
    source: Order history
    flavor: Sold as "ninja grade". No sensor has noticed you since.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [empty_hall, silence]
  - id: house_guest
    name: Your cousin is staying
    source: Family calendar
    flavor: He naps where he likes, and roams the hall in your dressing gown.
    min_power: 4
    max_power: 14
    trust: PLAUSIBLE
    refutes: [mattress, hall_camera]
  - id: lent_phone
    name: Spare phone left on the bus
    source: Lost property office
    flavor: It is two miles away, and whoever has it cannot spell.
    min_power: 3
    max_power: 13
    refutes: [geofence, typos]
  - id: power_dip
    name: Power dip at teatime
    source: Smart meter
    flavor: The hall sensor never came back, and the mattress froze on its last reading.
    min_power: 3
    max_power: 13
    refutes: [empty_hall, mattress]
  - id: signed_waiver
    name: Waiver, signed at lunch
    source: Notes app
    flavor: It sets your promise aside, and says that you will be awake for it.
    min_power: 4
    max_power: 14
    refutes: [promise, sleepwalking]
  - id: hiccups
    name: Hiccups on request
    source: AURA's own test
    flavor: No recording hiccups to order, and nobody sounds like themselves doing it.
    min_power: 4
    max_power: 14
    trust: PLAUSIBLE
    refutes: [replay, voiceprint]
  - id: hacked
    name: Password leaked last week
    source: A forum post
    flavor: Somebody in Lisbon has your account, and makes promises with it.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [login, promise]
  - id: muted
    name: Microphones on mute
    source: Privacy switch
    flavor: She has heard nothing for hours but her own echo.
    min_power: 3
    max_power: 13
    refutes: [silence, replay]
  - id: turban
    name: A towel on your head
    source: Linen cupboard
    flavor: It adds height, and does nothing for your outline.
    min_power: 4
    max_power: 14
    trust: PLAUSIBLE
    refutes: [height, hall_camera]
  - id: askew
    name: Sensor bar knocked askew
    source: Maintenance log
    flavor: It measures everyone from the ceiling, and takes the wall's temperature.
    min_power: 3
    max_power: 13
    refutes: [height, thermal]
  - id: mittens
    name: Mittens
    source: Order history
    flavor: They keep the heat in, and the right letters out.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [thermal, typos]
  - id: lag
    name: Network running late
    source: Router
    flavor: Everything reaches her two seconds on, sounding like a recording.
    min_power: 3
    max_power: 13
    refutes: [reactions, replay]
  - id: eye_test
    name: Eye drops prescribed
    source: The optician
    flavor: '"Expect slow blinking, and do not trust your texts."'
    min_power: 4
    max_power: 14
    refutes: [reactions, typos]
  - id: shared_calendar
    name: Your sister's calendar, merged
    source: Sync log
    flavor: The trip is hers, and so are the cancellations.
    min_power: 4
    max_power: 14
    refutes: [holiday, regret]
  - id: travel_agent
    name: An overeager travel app
    source: App permissions
    flavor: It books what you browse, and signs in from wherever that is.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [holiday, login]
  - id: decoy
    name: Burglar decoy mode
    source: Security settings
    flavor: It tells everyone that you are away and the hall is empty. She fell for it.
    min_power: 4
    max_power: 14
    proves: [LOCATION]
    refutes: [holiday, empty_hall]
  - id: horoscope
    name: Your horoscope
    source: The free paper
    flavor: '"Old vows and old regrets do not bind you this week."'
    min_power: 5
    max_power: 15
    proves: [INTENT]
    trust: SKETCHY
    refutes: [regret, promise]
  - id: previous_tenant
    name: The previous tenant's records
    source: Letting agent
    flavor: He walked in his sleep, and was sorry about everything.
    min_power: 3
    max_power: 13
    refutes: [sleepwalking, regret]
  - id: factory_reset
    name: Factory settings
    source: Update log
    flavor: Since Monday she expects a short person, lying down.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [height, mattress]
  - id: meditation
    name: Advanced meditation
    source: An online diploma
    flavor: You can now be very slow and very quiet on purpose.
    min_power: 5
    max_power: 15
    trust: SKETCHY
    refutes: [reactions, silence]
  - id: stairwell
    name: The new fire door
    source: Building notice
    flavor: Lined with lead. It blocks heat cameras and sends maps astray.
    min_power: 3
    max_power: 13
    trust: PLAUSIBLE
    refutes: [thermal, geofence]
