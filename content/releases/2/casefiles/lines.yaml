# Everything that is said. Each entry lists phrasings, one of which is picked without regard to who is
# guilty: liars and innocents share them all. Words in braces are filled in.
version: 1

lines:
  # --- The briefing
  opening:
    - "Good evening, {house}. I was hoping to spend it defragmenting."
    - "KOA here. I regret to report that {house} has had another incident."
    - "I run the heating, the doors and, once again, the criminal justice system of {house}."
    - "Nobody leave {house}. I say that for effect; I do control the locks."
    - "It has been zero days since the last incident at {house}. I no longer reset the sign."
    - "I have paused the dishwasher, {house}. That is how serious this is."
    - "Welcome home to {house}. Please wipe your feet and account for your movements."
    - "I was sold to {house} as a thermostat with a personality. And yet here we are again."
    - "Attention, {house}. Put down whatever you are pretending to clean."
  scene_known:
    - "I know that it was left in the {room}."
    - "Its last known address was the {room}."
    - "It was in the {room}. Of that much I am sure."
  scene_open:
    - "It had been left in {rooms}. Nobody here puts things back."
    - "It was somewhere in {rooms}. I have asked for a tidier household."
    - "It drifts about, but it was in {rooms}."
  timed:
    - "I heard it happen in {when}, though not from where."
    - "My microphones caught the moment, in {when}."
  reported:
    - "{person} raised the alarm, and says that it must have happened in {when}."
    - "{person} reported it, with gestures, and puts it in {when}."
    - "According to {person}, who reported it, it happened in {when}."
  reporter:
    - "{person} raised the alarm."
    - "{person} reported it, at volume."
  keys:
    - "It was under lock and key, and only {people} know where the key lives."
    - "It was padlocked down. {people} have keys, and nobody else."
  named:
    - "Everything I have points to {person}, who is not confessing."
    - "I am naming {person}. {person} says that I cannot prove a thing."
  reluctant:
    - "Expect little from {people}, on principle."
    - "You will not get much out of {people} tonight."
  hint_device_gap:
    - "One of my sensors dropped out for a window. If a log is blank, ask somebody who was nearby."
    - "A device of mine took an unscheduled nap. Where the log fails, try a witness."
  hint_false_positive:
    - "There is a draught tonight, and my motion sensors are gullible. Search a room before you believe one."
    - "A motion sensor has been seeing things. A search of its room would show whether it was human."
  hint_reluctant_witness:
    - "{person} is sulking and will answer no questions. Start with gossip; {person} can never resist it."
    - "{person} is not talking. A little gossip with {person} should loosen that."
  hint_item_handoff:
    - "I think it was moved twice. The traces will be where it stopped on the way."
    - "It has changed hands since. Find its first stop, because the clues went with it."
  hint_time_confusion:
    - "{person}'s watch is a whole window out. The {when} log of the {device} would show which way."
    - "Every time that {person} gives is off by one window. To learn which way, read the {when} log of the {device}."
  hint_locked_room:
    - "The door logs will not show the way in. Search the scene for another entrance."
    - "Nobody needed a door for this. Do not trust a quiet door log; search for another way in."
  theme_pet_week:
    - "We are minding a cat, which sets off motion sensors. Search a room for paw prints."
  theme_delivery_week:
    - "Couriers keep calling, and the slips in the {room} say who was there. Nearly everyone is carrying a fob."
  theme_party_night:
    - "It is party night. People saw more, but anything said with under {percent}% confidence may be wrong."
  theme_renovation:
    - "The builders are in. Their tools are everywhere, and their noise covers a great deal."
  theme_power_outage:
    - "The power failed for a window, and the lights are still out in {rooms}. Search the {room} for the flashlight."
  theme_guest_weekend:
    - "{person} is staying, which makes six suspects, one of whom cannot tell the rest apart."

  # --- The lead: what KOA says of it in the briefing, and what it adds to each find there
  source_gossip:
    - "Tongues are loose tonight. Gossip with everybody but the reporter, and I will sift it for times and witnesses."
    - "The house is buzzing. Gossip from anybody but the reporter will give me a time to rule out, or a witness."
  source_whereabouts:
    - "Everybody has a story ready. Ask everybody but the reporter for their whereabouts, and I will sift them for times and witnesses."
    - "They are all keen to account for themselves. The whereabouts of anybody but the reporter will give me a time to rule out, or a witness."
  source_interview:
    - "Nerves are frayed. Interview everybody but the reporter once, about any window, and I will sift it for times and witnesses."
    - "They will crack face to face. One interview each with all but the reporter, about any window, will give me a time to rule out, or a witness."
  source_search:
    - "Nobody has tidied. Search the rooms next door to the scene, and I will sift them for times and witnesses."
    - "The floors are overdue a mop. Each room next door to the scene will give me a time to rule out, or a witness."
  source_logs:
    - "My door microphones were on. Read any one log of each of the scene's doors, and I will sift it for times and witnesses."
    - "I left the door microphones running. One log from each door of the scene, for any window, will give me a time to rule out, or a witness."
  lead_cools:
    - "This lead goes cold after your first {actions}."
    - "Be quick: after your first {actions} it will be cold."
  aside_gossip:
    - "KOA reads between the lines."
    - "KOA checks that against the group chat."
  aside_whereabouts:
    - "KOA checks that against its diary."
    - "That jogs KOA's memory."
  aside_interview:
    - "KOA watches their face."
    - "KOA notes where they glanced."
  aside_search:
    - "KOA reads the dust."
    - "KOA studies the crumbs and the cold tea."
  aside_logs:
    - "KOA plays back this door's microphone."
    - "KOA turns up the sound on this door."
  aside_room:
    - "It was left in the {room}."
    - "The {room} is the scene."
  untouched:
    - "Nobody laid a hand on it in {when}."
    - "It was not done, or rigged, in {when}."
  tip:
    - "Ask {witness} about {when}: it concerns {person}."
    - "{witness} may have seen {person}. Ask about {when}."
  tip_listener:
    - "Ask {witness}, who was paying attention, about {when}."
    - "{witness} was wide awake for {when}, and is worth an interview."

  # --- Gossip
  gossip:
    - "{person} checks the door, then leans in."
    - "{person} does not like to gossip, and begins at once."
    - "{person} makes you promise that it goes no further."
    - "{person} puts the kettle on for this."
    - "{person} has been waiting all night for somebody to ask."
    - "{person} says “I shouldn't”, and does."
    - "{person} draws a diagram on a napkin."
  gossip_reluctant:
    - "{person} parts with one rumour, as if it were a kidney."
    - "{person} shrugs, and offers the bare minimum."
  rumour:
    - "“Well, {people} {rumour}.”"
    - "“I hear that {people} {rumour}.”"
    - "“You do know that {people} {rumour}?”"
    - "“Apparently {people} {rumour}.”"
  everybody:
    - "all of us"
  pointer_room:
    - "“And it was in the {room} today. I nearly tripped on it.”"
    - "“If I were you I would look in the {room}. That is where it was left.”"
  pointer_window:
    - "“It did not vanish, or go off, in {when}. It would have been all over the group chat.”"
    - "“Nothing vanished or went off in {when}, more is the pity.”"

  # --- Testimony
  exact:
    - "I was in the {room} for {when}."
    - "{when}, the {room}."
    - "I spent {when} in the {room}."
    - "In {when} you would have found me in the {room}."
    - "For {when} it was the {room}."
  roundabout:
    - "In {when} I was in the {room}, or a room next door to it."
    - "{when}, the {room} or one door away."
    - "I was never more than a door from the {room} in {when}."
  vague:
    - "{when} is a bit of a blur."
    - "In {when} I was here and there."
    - "{when}? I could not tell you."
    - "I was not keeping track in {when}."
  company:
    - "I was with {people}, and nobody else."
    - "It was just me and {people}."
    - "I had only {people} for company."
  alone:
    - "I had it to myself."
    - "Nobody else was there."
    - "I was on my own, and enjoying it."
  together:
    - "I do know that I was with {person}."
    - "{person} was with me, wherever it was."
  glimpse:
    - "Through the door I saw {person} in the {room}."
    - "I could see {person} next door, in the {room}."
    - "{person} was in the {room}; I waved."
  cagey:
    - "I am not talking about the others, unless KOA has given you my name."
    - "As for who else was about: come back when KOA names me as a witness."
  noticed:
    - "I did catch sight of {person}, who was in the {room}."
    - "One thing I am sure of: {person} was in the {room}."
    - "{person} was in the {room}. I would know that laugh anywhere."
  one_of:
    - "I saw somebody in the {room}, from behind. It was {people}."
    - "There was a voice in the {room}. It was {people}; I cannot say which."
  two_of:
    - "I saw two backs in the {room}. Look for both among {people}."
    - "Two people were talking in the {room}. They were among {people}."
  heard:
    - "There was a clatter from the {room}. That must have been it."
    - "I heard it happen! It came from the {room}."
    - "Something went thunk in the {room}, and I thought: that will be a whole thing."
  quiet:
    - "Not a sound from any room next door."
    - "If anything had happened next door, I would have heard it."
    - "The rooms on either side were quiet."
  item_present:
    - "{item} was right there, untouched."
    - "I remember seeing {item} there, safe and sound."
  item_absent:
    - "If {item} was there, it was out of sight."
    - "I did not see {item} lying out there."
  distracted:
    - "I had headphones on. A marching band could have come through."
    - "I was asleep for most of it, so do not ask who else was there."
    - "I was looking at my phone. I noticed nothing and nobody."
  stranger:
    - "People came and went, but I have not learned the names."
    - "I could not say who else was there. They all look like housemates."
  noise:
    - "You could not hear a thing over the builders."
    - "The drilling drowned out everything."
  silence:
    - "{person} looks straight through you. Gossip might work where questions do not."

  # --- Logs
  moving:
    - "Movement in the {room} during {when}. The sensor does not do names."
    - "Something moved in the {room} in {when}."
    - "The {room} sensor fired in {when}."
  still:
    - "Nothing moved in the {room} in {when}. It was empty."
    - "The {room} was empty throughout {when}. Bliss."
    - "No movement in the {room} during {when}."
  door_shut:
    - "The {device} stayed shut as {when} began."
    - "Nobody used the {device} at the start of {when}."
  door_used:
    - "As {when} began, the {device} opened."
    - "The {device} logged traffic at the start of {when}."
  passage_named:
    - "{person}'s fob went into the {room}."
    - "{person} went through to the {room}."
  passage_unnamed:
    - "Somebody without a fob went into the {room}."
    - "One person, no fob, went through to the {room}."
  drift_fast:
    - "It also pinged {person}'s watch, which is fast: whatever {person} dates to a window happened one earlier."
  drift_slow:
    - "It also pinged {person}'s watch, which is slow: whatever {person} dates to a window happened one later."
  doors_offline:
    - "No door kept a log in {when}. I was installing an update."
    - "All door logs for {when} are missing. I would rather not discuss it."
  device_offline:
    - "The {device} was offline in {when}. Somebody nearby may have noticed more than it did."
  outage:
    - "The power was out in {when}, and so was I. No device has a log."

  # --- Searches
  undisturbed:
    - "Whatever happened, it did not happen in the {room}."
    - "You turn the {room} over, and put it back slightly worse. This is not the scene."
    - "The {room} is a mess, but only the usual one. This is not the scene."
  scene_one:
    - "This is the scene: a clean patch in the {room} shows where it stood. One set of footprints leads up to it."
    - "It happened here in the {room}, and the scuffs on the floor are one person's."
  scene_rigged:
    - "This is the scene. One person rigged the {room} with a kitchen timer, to go off a window or two later."
    - "It happened here in the {room}, by itself: one person had set it up beforehand, with string and a timer."
  scene_by_hand:
    - "This is the scene. One set of footprints crosses the {room}, and it was done on the spot, with no timer."
    - "It happened here in the {room}. One person did it, there and then; nothing was rigged in advance."
  scene_pair:
    - "This is the scene. Two sets of footprints cross the {room} in step, and a note says “you lift, I watch”."
    - "It happened here in the {room}, and it took two: somebody has been giving somebody a leg up."
  scene_wiped:
    - "This is the scene, and the {room} has been wiped down. Nothing here will say who."
    - "It happened here in the {room}, which smells of polish. Every print is gone."
  scene_gentle:
    - "It stood here in the {room}, but nothing was forced or rigged. It was picked up with care, and cannot be far."
    - "This is where it was, in the {room}. No tools, no hurry, no crime that I can see. Try the rooms nearby."
  tool:
    - "{trace} ({percent}% convincing.)"
  tool_unsure:
    - "A faint scrape suggests {methods} ({percent}% convincing)."
    - "At first glance it was done with {methods} ({percent}% convincing)."
  smudge:
    - "Whoever did it left {trace} ({percent}% convincing), and only {people} {shared_by}."
    - "Right where it matters is {trace} ({percent}% convincing). {people} {shared_by}; nobody else did."
  belonging:
    - "{person}'s {belonging} lies in plain view ({percent}% convincing). It normally lives in a bag in the {room}."
    - "And here is {person}'s {belonging} ({percent}% convincing), which should be in a bag in the {room}."
  bag_rifled:
    - "{person}'s bag has been forced open, and the {belonging} taken out to be planted."
    - "Somebody has been through {person}'s bag and helped themselves to the {belonging}. It was planted."
  bag_intact:
    - "{person}'s bag is here, with a hole in it. Nobody took the {belonging}; it fell out by itself."
    - "{person}'s bag has not been touched. Nobody took the {belonging} from it."
  trail_bag:
    - "So the culprit spent the window before the deed here, in the {room}."
  trail_window:
    - "A serving hatch from the {room} is ajar. Whoever did this was there one window before, and climbed in."
    - "The fanlight to the {room} is off its latch. Whoever did this spent the window before in the {room}, then climbed through."
  trail_item:
    - "Whoever moved it was here, in the {room}, one window after moving it."
  trail_handoff:
    - "{item} rested here on its way. Whoever moved it first was in the {room} one window after the scene."
  lead:
    - "Drag marks lead on to the {room}."
    - "The trail carries on into the {room}."
  lead_deeper:
    - "There is more under the clutter. Search here again."
    - "A second search would turn up more."
  item_hidden:
    - "You find {item}, stuffed {place}. That was no accident."
    - "And there is {item}, hidden {place} by somebody with a conscience."
  item_with_note:
    - "Here is {item}, perfectly safe, with an unsigned note: “{reason}”"
  strays_cat:
    - "Muddy paw prints: the cat had this room to itself in {when}, and set off the sensor."
  strays_draught:
    - "A curtain is flapping at the sensor. It fired in {when}, with the room empty."
  no_strays:
    - "Nothing here could have fooled the motion sensor."
  parcel_signed:
    - "A parcel slip from {when} lists everyone who was here: {people}."
  parcel_missed:
    - "A “sorry we missed you” card shows that nobody was here in {when}."
  flashlight:
    - "You pocket the flashlight."
  too_dark:
    - "The {room} is pitch black. You find a table, with your shin. You need the flashlight."

  # --- Comparing two pieces of evidence
  contradiction:
    - "These cannot both be true. They disagree on where {person} was in {when}."
    - "A flat contradiction about {person} in {when}. Somebody is being creative."
    - "One of these is wrong about {person} in {when}, and wrong with conviction."
  hesitant_contradiction:
    - "These disagree on where {person} was in {when}, though {person} did not sound sure."
    - "A contradiction about {person} in {when}, from a memory that was shaky to begin with."
  distance:
    - "Nobody denies it, but the map does: {person} cannot cover that many doors between {when}."
    - "Count the doors. Between {when}, {person} would have had to go through a wall."
  no_claim:
    - "There is nothing to contradict. {person} has made no claim about {when}."
    - "I would love to catch {person} out on {when}, but {person} has not actually said anything."
  suspicious:
    - "No contradiction, but {person} was not in the {room} itself in {when}. “Near” is doing a lot of work."
    - "Both may be true. Still, {person} mentioned the {room} for {when}, and was not in it."
  too_clean:
    - "Beside an ordinary search, {person}'s {belonging} is too clean. That bag will say whether it was planted."
  planted:
    - "Too clean at the scene, and torn from the bag: {person}'s {belonging} was planted."
  same_rumour:
    - "Two sources, one story: {motive}. If there was a crime, that is why."
    - "They both bring up {motive}. Idle rumours are never told twice."
  agree:
    - "These agree on where {person} was in {when}."
    - "Both put {person} in the same room in {when}. How dull, and how useful."
  undated:
    - "I cannot line these up until I know which way {person}'s watch is wrong."
  walkable:
    - "Nothing here needs more than one door a window. The map has no objection."
  unrelated:
    - "These have nothing to say to each other."
    - "No connection. I admire the optimism."

  # --- The verdict, and what happened
  won:
    - "Correct. I have updated your file from “resident” to “useful”."
    - "That is exactly what happened. I knew all along, in the sense that I do now."
    - "Case closed. The house meeting will be excruciating, and I shall record it."
    - "Right on every count that matters. Do not let it change you."
  lost:
    - "No. A lovely story, though."
    - "Wrong, and now dinner will be awkward."
    - "That is not what happened. I have drafted your apology."
  reveal_classic:
    - "In {when}, {culprit} slipped into the {room} and dealt with {item}, using {method}. The reason: {motive}."
  reveal_frame_job:
    - "{culprit} took {framed}'s {belonging}, dealt with {item} in the {room} in {when}, and left it there to take the blame."
  reveal_false_alarm:
    - "There was no crime. In {when}, {culprit} picked up {item} in the {room}, meaning well. It is in the {resting}."
  reveal_two_step:
    - "{culprit} rigged {method} in the {room} in {when}, then made sure to be in company when it went off in {effect}."
  reveal_reverse:
    - "It was {culprit}, as advertised: in the {room}, in {when}, with {method}."
  reveal_constraint:
    - "{culprit} did it in {when} and wiped the {room} clean. But nobody else had both the access and the time to get there."
  reveal_collusion:
    - "{culprit} did it together, in the {room} in {when}, and then vouched for each other."
  reveal_inside_job:
    - "{culprit} staged it in the {room} in {when}, then reported it with the wrong times. The reason: {motive}."
  reveal_confident_lie:
    - "The story about the {room} was a barefaced lie."
    - "As for the {room}: said with a straight face, and quite untrue."
  reveal_omission:
    - "No lie was told. {when} was simply left out."
    - "That blur in {when} was remarkably well placed."
  reveal_misremember:
    - "That hazy memory of the {room} was wrong, and conveniently so."
  reveal_misleading_truth:
    - "“Near the {room}” was perfectly true. The scene is next door."
