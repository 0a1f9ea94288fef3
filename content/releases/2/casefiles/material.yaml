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
  # A rumour follows a list of names.
  motives:
    - {id: thermostat, name: the thermostat war, rumour: have not forgiven anyone for the thermostat war}
    - {id: bet, name: a bet, rumour: have money riding on a very stupid bet}
    - {id: chores, name: the chore chart, rumour: are plotting against the chore chart}
    - {id: big_room, name: the big bedroom, rumour: would do anything to get the big bedroom}
    - {id: spoiler, name: a spoiled finale, rumour: want revenge for that spoiled finale}
    - {id: birthday, name: a forgotten birthday, rumour: are still bitter about a forgotten birthday}
    - {id: board_game, name: board game night, rumour: swore vengeance at board game night}
    - {id: video, name: a viral video, rumour: are desperate to make a viral video}
    - {id: milk, name: the oat milk debt, rumour: keep bringing up the oat milk debt}
    - {id: group_chat, name: the other group chat, rumour: have found out about the other group chat}
    - {id: shower, name: the long showers, rumour: have been timing the long showers and seething}
    - {id: meeting, name: dodging the house meeting, rumour: need a distraction from the house meeting}

  # A case lists four of its incident's kind. Each should work by hand, or rigged to go off later.
  methods:
    - {id: fishing_line, name: fishing line, kind: missing, trace: A loop of fishing line is snagged on the furniture.}
    - {id: robot_vacuum, name: the robot vacuum, kind: missing, trace: The robot vacuum's tracks stop right underneath.}
    - {id: skateboard, name: a skateboard, kind: missing, trace: Skateboard wheels have left four neat grooves.}
    - {id: drone, name: the toy drone, kind: missing, trace: A blade from the toy drone is stuck in the ceiling.}
    - {id: basket, name: a basket on a rope, kind: missing, trace: There are flakes of wicker and a rope burn.}
    - {id: magnet, name: a big magnet, kind: sabotage, trace: "Every paperclip points the same way, as after a big magnet."}
    - {id: elastic, name: a bungee cord, kind: sabotage, trace: A bungee cord's hook has gouged the paint.}
    - {id: whisk, name: the electric whisk, kind: sabotage, trace: Only the electric whisk leaves spirals like these.}
    - {id: ice, name: an ice wedge, kind: sabotage, trace: A wedge-shaped puddle is all that remains of the ice.}
    - {id: mousetrap, name: a mousetrap, kind: sabotage, trace: A sprung mousetrap lies on its back.}
    - {id: balloons, name: helium balloons, kind: prank, trace: A scrap of helium balloon hangs from the light.}
    - {id: toy_train, name: the toy train, kind: prank, trace: One length of toy train track has been left behind.}
    - {id: pulley, name: a pulley, kind: prank, trace: "There is a fresh hook overhead, the right size for a pulley."}
    - {id: seesaw, name: a ruler seesaw, kind: prank, trace: A ruler is still balanced across a can. A seesaw.}
    - {id: umbrella, name: a spring umbrella, kind: prank, trace: A spoke from a spring umbrella is wedged in the floor.}
    - {id: drill, name: the drill, kind: renovation, trace: The builders' drill has left a tidy cone of dust.}
    - {id: tape_measure, name: the tape measure, kind: renovation, trace: The tip of the tape measure snapped off as it reeled in.}
    - {id: crowbar, name: the crowbar, kind: renovation, trace: The dent matches the crowbar exactly.}
    - {id: hoist, name: the bucket hoist, kind: renovation, trace: The bucket hoist has dripped plaster in a straight line.}
    - {id: roller, name: the paint roller, kind: renovation, trace: The paint roller has left one long stripe.}

  # What the culprit leaves behind. "shared_by" follows a list of names.
  marks:
    - {id: flour, trace: a floury thumbprint, shared_by: baked today}
    - {id: glitter, trace: a dusting of glitter, shared_by: opened that birthday card}
    - {id: turmeric, trace: a yellow smear of turmeric, shared_by: had the curry}
    - {id: ink, trace: a smudge of green ink, shared_by: used the leaky pen}
    - {id: mud, trace: a crescent of red mud, shared_by: took the shortcut through the park}
    - {id: sunscreen, trace: a coconut-scented handprint, shared_by: shared the sunscreen}
    - {id: wool, trace: a wisp of orange wool, shared_by: wear the sweaters that Grandma sent}
    - {id: toolbox, trace: a smear of toolbox grease, shared_by: borrowed the builders' tools, renovation: true}
    - {id: primer, trace: a fingerprint in wet primer, shared_by: helped with the painting, renovation: true}
