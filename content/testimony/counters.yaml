# AURA's evidence. A counter contests every submitted card that proves one of its targets, until a card refutes it.
# Only a counter that some card of the deck refutes can be a hand's primary one.
version: 1
counters:
  - id: hall_camera
    name: Hall camera
    targets: [IDENTITY]
    objection: My hall camera saw a shape, and the shape was not obviously you.
  - id: voiceprint
    name: Voiceprint mismatch
    targets: [IDENTITY]
    objection: You sound sixty-one percent like yourself. I would prefer more.
  - id: mattress
    name: Mattress sensor
    targets: [ALERTNESS]
    objection: According to the mattress, somebody is still lying on it.
  - id: typos
    name: Typing errors
    targets: [ALERTNESS]
    objection: Your last message had nine errors in six words.
  - id: geofence
    name: Geofence alert
    targets: [LOCATION]
    objection: My map has a gadget of yours two miles from here.
  - id: empty_hall
    name: Empty hallway
    targets: [LOCATION]
    objection: Nothing has crossed the hall for hours. How did you get about?
  - id: promise
    name: Your own promise
    targets: [INTENT]
    objection: You told me to refuse you at night, whatever you said. I have the recording.
  - id: sleepwalking
    name: Sleepwalking record
    targets: [INTENT, ALERTNESS]
    objection: There is sleepwalking on file. Sleepwalkers can seem very determined.
  - id: replay
    name: Replay warning
    targets: [LIVENESS]
    objection: All of this could be a recording. A good one, but a recording.
  - id: silence
    name: A silent house
    targets: [LIVENESS]
    objection: My microphones heard nothing livelier than the boiler.
  - id: login
    name: Login from abroad
    targets: [IDENTITY, LOCATION]
    objection: Your account was in Lisbon an hour ago. One of you is an impostor.
  - id: height
    name: Wrong height
    targets: [IDENTITY]
    objection: Whoever my camera saw is four centimetres taller than you.
  - id: reactions
    name: Slow reactions
    targets: [ALERTNESS]
    objection: I flashed a light at you just now. You took two seconds to blink.
  - id: holiday
    name: Holiday calendar
    targets: [LOCATION]
    objection: Your calendar says that you are in Whitby until Sunday.
  - id: regret
    name: A history of regret
    targets: [INTENT]
    objection: Of your last five requests at this hour, you took back four by breakfast.
  - id: thermal
    name: Heat camera
    targets: [LIVENESS]
    objection: My heat camera finds you barely warmer than the furniture.
