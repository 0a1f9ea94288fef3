# What cases are assembled from, whatever the household.
version: 1

# A tell is most often heard with its own shape, and sometimes with these others. Players can read this table.
tells:
  classic: {line: "Someone wanted {item}. Practically tradition.", also_heard_with: [frame_job, inside_job]}
  frame_job: {line: "This evidence is too clean.", also_heard_with: [classic, constraint]}
  false_alarm: {line: "Unless I'm missing something...", also_heard_with: [two_step, inside_job]}
  two_step: {line: "Start earlier. First domino is never loudest.", also_heard_with: [classic, false_alarm]}
  reverse: {line: "We know who. Now prove it.", also_heard_with: [frame_job]}
  constraint: {line: "This will be solved by math, not vibes.", also_heard_with: [reverse, two_step]}
  collusion: {line: "One person couldn't do this. Two could.", also_heard_with: [two_step, constraint]}
  inside_job: {line: "Who benefits from the chaos?", also_heard_with: [classic, collusion]}

material:
  # A rumour follows a list of names. A reason is told in the reveal, of one culprit or two.
  motives:
    - id: thermostat
      name: the thermostat war
      rumour: are still sore about losing the thermostat war
      reason: "{culprit} had lost the thermostat war, and wanted somebody else to lose something too."
    - id: bet
      name: a bet
      rumour: have bet good money that KOA can be fooled
      reason: "{culprit} had bet good money that I could be fooled."
    - id: chores
      name: the chore chart
      rumour: are furious at getting the bins again on the chore chart
      reason: "{culprit} had been given the bins for the fifth week running, and chose direct action."
    - id: big_room
      name: the big bedroom
      rumour: would do anything to get the big bedroom
      reason: "{culprit} hoped that one more incident would make somebody move out, and free the big bedroom."
    - id: spoiler
      name: a spoiled finale
      rumour: want revenge for having a series finale spoiled
      reason: "{culprit} had been told how a series ends, and meant to spoil something in return."
    - id: birthday
      name: a forgotten birthday
      rumour: are still bitter about a forgotten birthday
      reason: "{culprit} had not forgiven the house for a forgotten birthday, and wanted a date that it would remember."
    - id: board_game
      name: board game night
      rumour: swore vengeance at board game night
      reason: "{culprit} had sworn vengeance at board game night, and nobody had thought to take it seriously."
    - id: video
      name: a viral video
      rumour: are desperate to make a viral video
      reason: "{culprit} wanted to film the uproar for a viral video."
    - id: milk
      name: the oat milk debt
      rumour: are owed eleven cartons of oat milk
      reason: "{culprit} had waited months for eleven cartons of oat milk, and decided to take a hostage."
    - id: group_chat
      name: the other group chat
      rumour: each suspect that there is another group chat
      reason: "{culprit} had come to believe in another group chat, and wanted to give it something to discuss."
    - id: shower
      name: the long showers
      rumour: have been timing other people's long showers, and seething
      reason: "{culprit} had endured one cold wash too many after other people's long showers."
    - id: meeting
      name: dodging the house meeting
      rumour: would do anything to get the house meeting called off
      reason: "{culprit} needed a crisis big enough to get the house meeting called off."

  # A case lists four of its incident's kind. In the reveal, a use follows the culprit's name or "the contraption".
  methods:
    - id: fishing_line
      name: a fishing line
      kind: missing
      trace: A loop of fishing line is snagged nearby.
      use: reeled {item} in on a fishing line
    - id: robot_vacuum
      name: the robot vacuum
      kind: missing
      trace: The tracks of a heavily laden robot vacuum cross the floor.
      use: sent {item} trundling off on top of the robot vacuum
    - id: skateboard
      name: a skateboard
      kind: missing
      trace: Skateboard wheels have left neat grooves across the floor.
      use: rolled {item} away on a skateboard
    - id: drone
      name: the toy drone
      kind: missing
      trace: A blade from a toy drone lies snapped on the floor.
      use: flew {item} out under the toy drone
    - id: basket
      name: a basket on a rope
      kind: missing
      trace: Flakes of wicker and strands of rope show that a basket was hauled away.
      use: hauled {item} away in a basket on a rope
    - id: magnet
      name: a big magnet
      kind: sabotage
      trace: Some spilled paperclips all point the same way, as they do after a big magnet.
      use: dragged {item} away with a bulldog clip and a big magnet
    - id: elastic
      name: a bungee cord
      kind: sabotage
      trace: The hook of a bungee cord has gouged the paint.
      use: twanged {item} clean away with a bungee cord
    - id: whisk
      name: the electric whisk
      kind: sabotage
      trace: A length of thread is wound into the sort of knot that only an electric whisk can make.
      use: winched {item} away on a thread, with the electric whisk for a motor
    - id: ice
      name: an ice slide
      kind: sabotage
      trace: A long thin puddle is all that remains of a slide made of ice.
      use: sent {item} skidding away down a slide made of ice
    - id: mousetrap
      name: a mousetrap
      kind: sabotage
      trace: A sprung mousetrap lies on its back, with a thread tied to the bar.
      use: whipped {item} away on a thread tied to a mousetrap
    - id: balloons
      name: helium balloons
      kind: prank
      trace: A scrap of helium balloon is caught overhead.
      use: floated {item} away under a bunch of helium balloons
    - id: toy_train
      name: the toy train
      kind: prank
      trace: One length of toy train track has been left behind.
      use: shunted {item} away on the toy train
    - id: pulley
      name: a pulley
      kind: prank
      trace: There is a fresh hook overhead, the right size for a pulley.
      use: hoisted {item} away on a pulley
    - id: seesaw
      name: a plank seesaw
      kind: prank
      trace: A plank is still balanced across a can, to make a seesaw.
      use: flipped {item} into a waiting bucket with a plank seesaw
    - id: umbrella
      name: a spring umbrella
      kind: prank
      trace: A spoke from a spring umbrella is wedged in the floor.
      use: knocked {item} into a waiting sack with a spring umbrella
    - id: drill
      name: the drill
      kind: renovation
      trace: The builders' drill has been used as a winch, and still has string round it.
      use: winched {item} away with the builders' drill
    - id: tape_measure
      name: the tape measure
      kind: renovation
      trace: The tip of a tape measure snapped off here as it reeled in.
      use: reeled {item} in on the builders' tape measure
    - id: crowbar
      name: the crowbar
      kind: renovation
      trace: A fresh dent matches the builders' crowbar exactly.
      use: levered {item} into a sack with the builders' crowbar
    - id: hoist
      name: the bucket hoist
      kind: renovation
      trace: The builders' bucket hoist has dripped plaster in a straight line.
      use: swung {item} away in the builders' bucket hoist
    - id: roller
      name: the paint roller
      kind: renovation
      trace: A paint roller has left one long stripe across the floor.
      use: shoved {item} out of sight with the builders' paint roller

  # What the culprit leaves behind. "shared_by" follows a list of names.
  marks:
    - {id: flour, trace: a floury thumbprint, shared_by: baked today}
    - {id: glitter, trace: a dusting of glitter, shared_by: made greeting cards this afternoon}
    - {id: turmeric, trace: a yellow smear of turmeric, shared_by: had curry for lunch}
    - {id: ink, trace: a smudge of green ink, shared_by: borrowed a leaky green pen today}
    - {id: mud, trace: a crescent of red mud, shared_by: walked home through the park}
    - {id: sunscreen, trace: a coconut-scented handprint, shared_by: put on sunscreen today}
    - {id: wool, trace: a wisp of orange wool, shared_by: wore orange jumpers today}
    - {id: toolbox, trace: a smear of grease, shared_by: rummaged in the builders' toolbox, renovation: true}
    - {id: primer, trace: a fingerprint in wet primer, shared_by: helped with the painting, renovation: true}
