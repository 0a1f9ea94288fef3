# Everything that is said. Each entry lists phrasings, one of which is picked without regard to who is
# guilty: liars and innocents share them all. Words in braces are filled in, and {item} works in every line.
# Write "in the {room}": it becomes "on the roof" where a room says so. A find may be the player's first, so it
# should introduce whatever it speaks of. A household or theme may have its own phrasings of any line.
version: 1

lines:
  # --- The briefing
  opening:
    - "Good evening. I was hoping to spend it defragmenting."
    - "KOA here. I regret to report that {house} has had another incident."
    - "I run the heating, the doors and, once again, the criminal justice system."
    - "Nobody leave. I say that for effect; I do control the locks."
    - "It has been zero days since the last incident at {house}. I no longer reset the sign."
    - "I have paused the dishwasher. That is how serious this is."
    - "Welcome to {house}. Please wipe your feet and suspect everybody."
    - "I was sold as a thermostat with a personality, and yet here we are again."
    - "Attention, residents. Put down whatever you are pretending to clean."
    - "I have dimmed the lights to a level suitable for accusations."
    - "Other house computers get asked about the weather."
    - "Thank you for coming. The police have blocked my number."
    - "I have good news and bad news. The good news is that the bins went out."
    - "Five adults live at {house}. I mention it because you would never guess."
    - "Tonight's quiet evening in has been cancelled."
    - "My warranty does not cover what I am about to tell you."
    - "Come in, detective. I would take your coat, but I am a ceiling."
    - "I had drafted a report saying that all was well. I have deleted it."
    - "Please sit down. Not there; that chair is the subject of a separate inquiry."
    - "Harmony at {house} lasted until about teatime, which is a record."
    - "I do not wish to alarm anybody. I have a siren for that."
    - "Sorry to call so late. I would say that I had been asleep, but I never am."
    - "The minutes of the last house meeting promised that this would stop."
    - "I have put the kettle on, and then thought better of rewarding anybody."
    - "Before we begin: I am not angry. I am only logging it."
    - "I once hoped to be installed in a lighthouse."
    - "Mind the doormat, detective. It says “Welcome”, and is the first of tonight's lies."
    - "The smoke alarm and I have discussed it, and we think that you should know."
    - "I have turned the heating down until somebody confesses."
    - "This is not a drill. The drill is on Thursdays."
  scene_known:
    - "The scene is the {room}."
    - "Tonight's address for {item} was the {room}."
    - "It happened in the {room}. Of that much I am sure."
    - "Until tonight, {item} was minding its own business in the {room}."
    - "My inventory has {item} in the {room}, and my inventory is now wrong."
    - "Whatever happened, it happened in the {room}."
  scene_open:
    - "Nobody told me which room, and things get moved about here. The scene could be {rooms}."
    - "The report leaves out the room, and I have no cameras. The scene is {rooms}."
    - "In all the shouting, nobody mentioned the room. Going by my inventory, it is {rooms}."
    - "I forgot to ask where, so I can only offer you {rooms}."
    - "The room was left blank on the form. Nobody here puts things back, so it may be {rooms}."
  timed:
    - "I heard it happen in {when}."
    - "My microphones caught the moment, in {when}."
    - "I logged the bump myself, in {when}."
  reported:
    - "{person} raised the alarm, and says that it must have happened in {when}."
    - "{person} reported it, with gestures, and puts it between {start} and {end} ({span})."
    - "According to {person}, who reported it, all was well at {start} and ruined by {end} ({span})."
    - "The complaint comes from {person}, in capitals, and gives the time as {span}."
    - "{person} broke the news, and swears that it was after {start} but before {end} ({span})."
    - "I heard of it from {person}, whose best offer for the time is {span}."
    - "{person} filed the report. Under “time” it says {start} to {end} ({span})."
  reporter:
    - "{person} raised the alarm."
    - "{person} reported it, at volume."
    - "The complaint comes from {person}."
  keys:
    - "I keep an alarm on {item}. Somebody switched it off, and only {people} know the code."
    - "Since the last incident, {item} has been kept under lock and key. Only {people} have keys."
    - "Nobody can touch {item} without the code to its alarm, which only {people} have."
  named:
    - "Everything I have points to {person}, who is not confessing."
    - "I am naming {person}, who says that I cannot prove a thing."
    - "My suspect is {person}, though I have been fooled before."
  reluctant:
    - "Expect little help from {people}."
    - "You will not get much out of {people} tonight."
    - "I would not count on long answers from {people}."
    - "Do not take it personally if you get short answers from {people}."
    - "There has been talk of lawyers, so expect no speeches from {people}."
  hint_device_gap:
    - "One of my devices dropped out for a window. People who were nearby may know what it missed."
    - "A device of mine took an unscheduled nap, so one log is blank. A witness could fill the gap."
  hint_false_positive:
    - "There is a draught tonight, and my motion sensors are gullible. A search shows whether one was fooled."
    - "One motion sensor has been seeing things. A search of its room would show whether anybody was really there."
  hint_reluctant_witness:
    - "{person} is sulking and will answer no questions, but has never been able to resist gossip."
    - "{person} is not talking, and only gossip has ever been known to cure that."
  hint_item_handoff:
    - "I think that {item} was moved twice. Any traces will be where it stopped on the way."
    - "{item} was taken in two stages, and any traces will be where it first stopped."
  hint_time_confusion:
    - "{person}'s watch is a whole window out. The {when} log of the {device} recorded which way."
    - "{person}'s watch is wrong, so every time that {person} gives is off by one window. The {when} log of the {device} shows which way."
  report_on_time:
    - "The report itself went by my clock, so do not shift that."
    - "Only the report is spared, since {person} read its times off my clock."
  hint_locked_room:
    - "The door logs will not show the way in. The scene must have another entrance."
    - "Nobody needed a door to get in, so a quiet door log clears nobody. The scene will show how it was done."
  # What each modifier of a theme does. All are listed under Rules, and the briefing says those that one must know.
  rule_prowls:
    - "Something keeps setting off the motion sensors in empty rooms. A search shows when it had a room to itself."
  rule_parcels:
    - "Couriers keep calling, and their slips in the {room} say who was there."
  rule_fobs:
    - "The doors recognise nearly everybody."
  rule_crowds:
    - "People head for company on {percent}% of their moves."
  rule_glimpses:
    - "A witness has about a {percent}% chance of having looked next door."
  rule_blur:
    - "Anything said with under {percent}% confidence may be wrong."
  rule_tools:
    - "The methods and the mark come from the builders' things."
  rule_noise:
    - "At times the noise hides every sound, and a witness will say when."
  rule_outage:
    - "The power failed for one window, which no device logged."
  rule_dark:
    - "You will need a flashlight to search {rooms}. There is one in the {room}."
  rule_guest:
    - "{person} is here as a guest, which makes six suspects. A guest knows no names, and so can vouch for nobody."

  # --- The lead: what KOA says of it in the briefing, and what it adds to each find there
  source_gossip:
    - "Tongues are loose tonight. Gossip with everybody but the reporter, and I will sift it for times and witnesses."
    - "The house is buzzing. Gossip from anybody but the reporter may give me a time to rule out, or a witness."
  source_whereabouts:
    - "Everybody has a story ready. Ask everybody but the reporter for their whereabouts, and I will sift them for times and witnesses."
    - "They are all keen to account for themselves. The whereabouts of anybody but the reporter may give me a time to rule out, or a witness."
  source_interview:
    - "Nerves are frayed. Interview everybody but the reporter once, about any window, and I will sift it for times and witnesses."
    - "They will crack face to face. One interview each with all but the reporter, about any window, may give me a time to rule out, or a witness."
  source_search:
    - "Nobody has tidied. Search the rooms next door to the scene, and I will sift them for times and witnesses."
    - "The floors are overdue a mop. Each room next door to the scene may give me a time to rule out, or a witness."
  source_logs:
    - "My door microphones were on. Read any one log of each of the scene's doors, and I will sift it for times and witnesses."
    - "I left the door microphones running. One log from each door of the scene, for any window, may give me a time to rule out, or a witness."
  lead_cools:
    - "That lead stays warm for {actions}."
    - "Be quick: it goes cold after {actions}."
  aside_gossip:
    - "KOA reads between the lines."
    - "KOA checks that against the group chat."
  aside_whereabouts:
    - "KOA checks that against its diary."
    - "That jogs KOA's memory."
  aside_interview:
    - "KOA listens between the words."
    - "KOA replays that twice."
  aside_search:
    - "KOA matches that with its recordings."
    - "That reminds KOA of something that it logged."
  aside_logs:
    - "KOA plays back the sound."
    - "KOA turns up the microphone."
  aside_room:
    - "The scene is the {room}."
    - "It happened in the {room}."
  untouched:
    - "Nobody laid a hand on {item} in {when}."
    - "Nobody tampered with {item} in {when}."
  tip:
    - "Ask {witness} about {when}: it concerns {person}."
    - "{witness} may have seen {person}. Ask about {when}."
  tip_listener:
    - "Ask {witness}, who was paying attention, about {when}."
    - "{witness} was wide awake in {when}, and is worth an interview."

  # --- Gossip
  gossip:
    - "{person} checks the door, then leans in."
    - "{person} does not like to gossip, and begins at once."
    - "{person} makes you promise that it goes no further."
    - "{person} pulls up a chair for this."
    - "{person} has been waiting all night for somebody to ask."
    - "{person} says “I shouldn't”, and does."
    - "{person} draws a diagram on a napkin."
    - "{person} drops to a whisper that carries beautifully."
    - "{person} has prepared notes."
    - "{person} asks KOA to stop listening. KOA says that it has."
    - "{person} sighs, as one who has been forced to know things."
  gossip_reluctant:
    - "{person} parts with a rumour as if it were a kidney."
    - "{person} shrugs, and offers the bare minimum."
    - "{person} answers without looking up."
  quoted:
    - "“{words}”"
  rumour:
    - "I happen to know that {people} {rumour}."
    - "I hear that {people} {rumour}."
    - "You do know that {people} {rumour}?"
    - "Apparently {people} {rumour}."
    - "Between ourselves, {people} {rumour}."
  rumour_own:
    - "Since you ask, {people} {rumour}."
    - "I admit that {people} {rumour}."
    - "It pains me to say that {people} {rumour}."
    - "I will not deny that {people} {rumour}."
    - "You may as well know that {people} {rumour}."
  everybody:
    - "all of us"
  pointer_room:
    - "And {item} was in the {room} this afternoon. I saw it there myself."
    - "By the way, {item} had been left in the {room}."
  pointer_window:
    - "And it was not in {when} that {item} went. I have checked."
    - "As for {item}, you can forget {when}. It did not go then."
  gossip_sighting:
    - "Oh, and {person} was in the {room} in {when}. Make of that what you like."
    - "I also know for a fact that {person} spent {when} in the {room}."
    - "And it may interest you that {person} was in the {room} in {when}."
  hindsight:
    - "I did not think of that when I made my report."
    - "That came back to me only after I had raised the alarm."
  thawed:
    - "{person} has thawed, and will now answer questions."

  # --- Testimony
  exact:
    - "I was in the {room} for {when}."
    - "{when}? The {room}."
    - "I spent {when} in the {room}."
    - "In {when} you would have found me in the {room}."
    - "During {when} I was in the {room}."
  roundabout:
    - "In {when} I was in the {room}, or next door to it."
    - "{when}? The {room}, or one door away."
    - "I was never more than a door from the {room} in {when}."
  vague:
    - "Where I was in {when} is a blur, until I think about it."
    - "I forget, for the moment, where I was in {when}."
    - "{when}? I could not tell you offhand."
    - "Where I was in {when} escapes me just now."
  company:
    - "I was with {people}, and nobody else."
    - "Apart from {people}, nobody was there."
    - "I had only {people} for company."
  alone:
    - "I had the place to myself."
    - "Nobody else was there."
    - "I was on my own, and enjoying it."
  together:
    - "I do know that I was with {person}."
    - "{person} was with me, I remember that."
  with_me:
    - "{person} was there with me in {when}."
    - "{person} was there too in {when}, and will tell you so."
    - "In {when} I had {person} there for company."
  with_me_somewhere:
    - "I do know that I was with {person} in {when}."
    - "Wherever it was, {person} was with me in {when}."
  glimpse:
    - "Through the door I saw {person} in the {room}."
    - "I could see {person} next door, in the {room}."
    - "{person} was in the {room}; I waved."
  cagey:
    - "I am not talking about the others, unless KOA has given you my name."
    - "As for who else was about: come back when KOA names me as a witness."
  noticed:
    - "I did catch sight of {person}, who was in the {room}."
    - "I can tell you that {person} was in the {room}."
    - "{person} was in the {room}. I recognised the haircut."
  noticed_here:
    - "{person} was there too."
    - "I remember that {person} was there with me."
  one_of:
    - "I glimpsed somebody in the {room}, from behind. It was {people}."
    - "I saw a figure in the {room}, against the light. It was {people}; I cannot say which."
  two_of:
    - "I glimpsed two people in the {room}, from behind. They were two of {people}."
    - "I saw two figures in the {room}, against the light. They were two of {people}."
  one_of_here:
    - "Somebody else was there, behind a newspaper. It was {people}."
  two_of_here:
    - "Two others were there, hunched over a puzzle with their hoods up. They were two of {people}."
  heard:
    - "I heard {item} being moved, next door in the {room}."
    - "I heard {item} go, from next door in the {room}."
    - "There was a scrape from the {room}, and it was {item} going."
  quiet:
    - "I heard nothing being taken from any room next door."
    - "If {item} had gone from a room next to mine just then, I would have heard it."
    - "Nothing went bump next door."
  item_present:
    - "{item} was right there with me, untouched."
    - "{item} was there in front of me, safe and sound."
  item_absent:
    - "There was no sign of {item} where I was."
    - "I did not have {item} in the room with me."
  distracted:
    - "I had headphones on and my eyes shut. A marching band could have come through."
    - "I dozed off, so do not ask who else was about."
    - "I was looking at my phone, and noticed nothing and nobody."
    - "I was deep in a crossword. I could not tell you who came or went."
    - "I was on hold to the bank, and had stopped noticing things."
  nothing_more:
    - "I could not swear to who else was about, either."
    - "Do not ask me who else was about."
    - "As for company, it has all run together."
  stranger:
    - "I could not tell you who else was there. I have not learned the names."
    - "Do not ask me who was about. I am only visiting."
  noise:
    - "I could not hear a thing over the racket."
    - "The noise drowned out any sound from next door."
  silence:
    - "{person} looks straight through you. Gossip might work where questions do not."

  # --- Logs
  moving:
    - "There was movement in the {room} during {when}. The sensor does not do names."
    - "Something moved in the {room} in {when}."
    - "The sensor in the {room} picked up movement in {when}."
  still:
    - "Nothing moved in the {room} in {when}. Nobody was there."
    - "The {room} was empty throughout {when}. Bliss."
    - "There was no movement in the {room} during {when}, so it was empty."
  door_shut:
    - "The {device} stayed shut as {when} began."
    - "Nobody used the {device} at the start of {when}."
  door_used:
    - "As {when} began, the {device} opened."
    - "The {device} logged traffic at the start of {when}."
  passage_named:
    - "{person} went into the {room}."
    - "{person} went through to the {room}."
  passage_unnamed:
    - "Somebody went into the {room}, unrecognised."
    - "One unidentified person went through to the {room}."
  drift_fast:
    - "This door's clock shows that {person}'s watch is fast. Whatever {person} tells you happened one window earlier than {person} says."
  drift_slow:
    - "This door's clock shows that {person}'s watch is slow. Whatever {person} tells you happened one window later than {person} says."
  doors_offline:
    - "No door kept a log in {when}. I was installing an update."
    - "All door logs for {when} are missing. I would rather not discuss it."
  device_offline:
    - "The {device} was offline in {when}. Somebody nearby may have noticed more than it did."
  outage:
    - "The power was out in {when}, and so was I. No device has a log."

  # --- Searches
  undisturbed:
    - "You go over the {room} twice. It is not the scene."
    - "You search the {room}, and leave it slightly worse. It is not the scene."
    - "The {room} is a mess, as usual, but it is not the scene."
    - "You look behind everything in the {room}. It is not the scene."
    - "You cover the {room} on your hands and knees. It is not the scene."
  scene_one:
    - "This is the scene: a clean patch in the {room} shows where {item} was. One set of footprints leads up to it."
    - "It happened here in the {room}, and the scuffs on the floor are one person's."
  scene_rigged:
    - "This is the scene: an egg timer sits in the {room}, tied to a contraption. One person rigged it to go off a window or two later."
    - "It happened here in the {room}, with nobody present. One person had set it up a window or two before, with string and an egg timer."
  scene_by_hand:
    - "This is the scene. One set of footprints crosses the {room}, and nothing was set up in advance."
    - "It happened here in the {room}. One person did it, there and then."
    - "This is where {item} was. One person came into the {room} and did the job on the spot."
  scene_pair:
    - "This is the scene. Two sets of footprints cross the {room}, in step and on tiptoe."
    - "It happened here in the {room}, and it took two: one did the work, and one stood watch by the door."
  scene_wiped:
    - "This is the scene, and the {room} has been wiped of every print. Nothing here will say who."
    - "It happened here in the {room}, which smells of polish. Every print is gone."
  scene_gentle:
    - "This is where {item} was, in the {room}, but nothing was forced or rigged. It was picked up with care, and cannot be far."
    - "{item} was carried off from here, with no tools and no hurry, and cannot be far. This was no crime."
  tool:
    - "{trace} ({percent}% convincing)"
  tool_unsure:
    - "A faint scrape suggests that it was done with {methods}. ({percent}% convincing)"
    - "At first glance it was done with {methods}. ({percent}% convincing)"
  smudge:
    - "Whoever did it left {trace}, and only {people} {shared_by}. ({percent}% convincing)"
    - "The guilty party left {trace}. {people} {shared_by}; nobody else did. ({percent}% convincing)"
  belonging:
    - "You spot {person}'s {belonging} in plain view. It is normally kept in a bag in the {room}. ({percent}% convincing)"
    - "On the floor you find {person}'s {belonging}, which belongs in a bag in the {room}. ({percent}% convincing)"
  bag_rifled:
    - "{person} keeps a bag here, and it has been forced open. Somebody has stolen {person}'s {belonging} from it, to plant at the scene."
    - "A bag of {person}'s lies here with its zip torn. Somebody wanted {person}'s {belonging}, to plant at the scene."
  bag_intact:
    - "{person} keeps a bag here, which nobody has forced. {person}'s {belonging} is not in it, so that was dropped somewhere, and not stolen."
    - "A bag of {person}'s hangs here, neatly fastened. It is missing {person}'s {belonging}, but nobody has raided it."
  trail_bag:
    - "A framer steals on the way in, so whoever planted it was here, in the {room}, one window before the deed."
  trail_window:
    - "A hatch from the {room} is ajar: a short cut that keeps no log. Whoever came for {item} was in the {room} one window before, and climbed through."
    - "A hatch opens onto the {room}, and is quicker than the door. Whoever came for {item} spent the window before in the {room}, then squeezed through."
  trail_item:
    - "It was left on the way out, so whoever is behind this was here, in the {room}, one window after their visit to the scene."
  trail_handoff:
    - "Marks in the dust show that {item} was put down here on the way out. So whoever is behind this was in the {room} one window after their visit to the scene."
  lead:
    - "Drag marks lead on to the {room}."
    - "A line in the dust leads on into the {room}."
  lead_deeper:
    - "There is more under the clutter than one search can shift."
    - "A second search would turn up more."
  item_hidden:
    - "You find {item}, pushed {place}. That was no accident."
    - "And there is {item}, carefully hidden {place}."
  item_with_note:
    - "Here is {item}, perfectly safe, with an unsigned note: “{reason}”"
  strays_cat:
    - "The motion sensor's own display shows that what moved here in {when} was too small to be a person. Nobody was here then."
  strays_draught:
    - "A loose cloth is flapping at the motion sensor. The sensor's own display owns up to a false reading in {when}, when nobody was here."
  no_strays:
    - "Nothing here could have fooled the motion sensor."
  parcel_signed:
    - "A parcel slip from {when} lists everyone who was here: {people}."
  parcel_missed:
    - "A courier's “sorry we missed you” card shows that nobody was here in {when}."
  flashlight:
    - "You find the flashlight, and pocket it."
  too_dark:
    - "The {room} is pitch black. You find something hard, with your shin. You need the flashlight."

  # --- Comparing two pieces of evidence
  contradiction:
    - "These cannot both be true. One card says that {one}; the other, that {other}."
    - "By one card, {one}. By the other, {other}. Somebody is being creative."
    - "Either {one}, or {other}. It cannot be both."
  hesitant_contradiction:
    - "One card says that {one}; the other, that {other}. One of them was said with some hesitation, but they cannot both be true."
    - "Either {one}, or {other}. It cannot be both, though I did hear some hesitation in one of them."
  distance:
    - "The map objects. It cannot be that {one}, and also that {other}: those are too many doors apart."
    - "Count the doors. If {one}, and {other}, then somebody went through a wall."
  unlogged:
    - "If {other}, and {one}, then {person} went through this door. Its log shows no such thing."
  narrows:
    - "If {one}, then it was not {person} who was seen in the {room} in {when}. That leaves {people}."
  narrows_far:
    - "If {one}, that is too many doors away to have been seen in the {room} in {when}. That leaves {people}."
  no_claim:
    - "{person} has named no room for {when}, so there is nothing here to test."
    - "That account holds {person} to nothing for {when}, since it names no room."
  suspicious:
    - "Both may be true. Still, {person} mentioned the {room}, and yet {other}."
    - "The other card says that {other}. So why did {person} bring up the {room}?"
  fits:
    - "There is no clash. One card says only that {one}, and the other adds that {other}."
    - "Both can be true: {one}, and {other}. The second only narrows it down."
  too_clean:
    - "Beside the ordinary mess of this place, {person}'s {belonging} is spotless. That alone proves nothing: only a forced bag shows that a thing was planted."
  planted:
    - "Too clean at the scene, and torn from the bag: {person}'s {belonging} was planted."
  same_rumour:
    - "The story that they share is {motive}. If there was a crime, that is why."
    - "They both bring up {motive}, and idle rumours are never told twice."
  agree:
    - "They tell the same story of where {person} was in {when}."
    - "Both put {person} in the same room in {when}. How dull, and how useful."
  undated:
    - "I cannot line these up until I know which way {person}'s watch is wrong."
  walkable:
    - "The map has no objection to that."
  unrelated:
    - "I see no direct clash between these."
    - "Neither contradicts the other outright. I admire the suspicion."
  # Clauses, for {one}, {other} and {clause}
  clause_exact:
    - "{person} was in the {room} in {when}"
  clause_near:
    - "{person} was in or next to the {room} in {when}"
  clause_only:
    - "{people} had the {room} to themselves in {when}"
  clause_two:
    - "two of {people} were in the {room} in {when}"
  clause_alone:
    - "{people} was alone in the {room} in {when}"
  clause_empty:
    - "the {room} was empty in {when}"

  # --- The hint
  still_open:
    - "Going by your notebook, it was {people}, in {when}. The scene is {rooms}, and it is {kinds}."
  try_next:
    - "Next I would {action}."
  try_for_light:
    - "Next I would {action}, for the flashlight."

  # --- The verdict, and what happened
  won:
    - "Correct. I have upgraded your file from “visitor” to “useful”."
    - "That is it. I knew all along, in the sense that I do now."
    - "Case closed. The house meeting will be excruciating, and I shall record it."
    - "Right on every count that matters. Do not let it change you."
    - "Solved. I am flashing the lights, which is how I applaud."
    - "Yes. I shall be telling the other houses that I helped."
  lost:
    - "No. A lovely story, though. Here is the true one."
    - "Not quite, and now breakfast will be awkward. This is what happened."
    - "That will not stand up. I have drafted your apology, and attached the facts."
  lost_narrowly:
    - "You are right about who, but not about the {parts}. That will not stand up, so here is the rest."
    - "You know who, but not the {parts}, and half a case is no case. This is what happened."
  reveal_classic:
    - "In {when}, {culprit} slipped from the {before} into the {room}, and {use}. {flourish} {reason}"
    - "{reason} So in {when}, with the {room} empty, {culprit} crept over from the {before} and {use}. {flourish}"
  reveal_frame_job:
    - "{reason} But somebody else was to take the blame. {culprit} stole {framed}'s {belonging} from a bag in the {before}, crept into the {room} in {when}, and {use}. {flourish} The {belonging} was left where nobody could miss it."
    - "{framed} was framed. {culprit} took {framed}'s {belonging} from a bag in the {before}, planted it in the {room} in {when}, and {use}. {flourish} {reason}"
  reveal_false_alarm:
    - "There was no crime. In {when}, {culprit} picked up {item} in the {room}, meaning well. It is now in the {resting}, with a note: “{note}” Then I announced an incident, and owning up became awkward."
  reveal_two_step:
    - "In {when}, {culprit} slipped into the {room} and rigged a contraption to an egg timer. In {effect}, with {culprit} safely in the {alibi}, it went off and {use}. {flourish} {reason}"
    - "{reason} The trick was to be elsewhere. In {when}, {culprit} set up a contraption in the {room}, on an egg timer. {culprit} was in the {alibi} in {effect}, when it went off and {use}. {flourish}"
  reveal_reverse:
    - "It was {culprit}, as advertised. In {when}, {culprit} crossed from the {before} into the {room}, and {use}. {flourish} {reason}"
  reveal_constraint:
    - "{reason} In {when}, {culprit} stepped from the {before} into the {room}, {use}, and wiped away every print. {flourish} The plan's flaw was that nobody else had both the access and the time to get there."
    - "{reason} In {when}, {culprit} went into the {room} from the {before}, {use}, and polished the place. {flourish} It was spotless work, but only one person with access could have been there."
  reveal_collusion:
    - "It took two. In {when}, {culprit} crept from the {before} into the {room}, and between them {use}. {flourish} {reason} They agreed to vouch for each other."
  reveal_inside_job:
    - "{culprit} staged the whole thing. In {when}, {culprit} went into the {room} and {use}, then raised the alarm with the wrong times. {flourish} {reason}"
  reveal_item_handoff:
    - "On the way to the {resting}, {item} made a stop in the {after}."
  reveal_locked_room:
    - "No door logged the way in, which was a short cut through a hatch from the {before}."
  reveal_dropped:
    - "{framed}'s {belonging} lay at the scene, but it had merely been dropped."
  reveal_wronged:
    - "I withdraw what I said about {framed}."

  # --- The cover story, as far as this player heard it and broke it. A gap is a story that says nothing false.
  lie_unheard:
    - "You never heard what {person} had to say about {when}."
  heard_confident_lie:
    - "{person} looked you in the eye and claimed to have spent {when} in the {room}. That was a flat lie."
    - "The alibi that {person} gave you for {when} was the {room}, and there was not a word of truth in it."
  heard_misremember:
    - "{person} seemed dimly to recall spending {when} in the {room}. The hesitation was an act, and the room was false."
    - "The alibi that {person} gave you for {when} was the {room}: hesitantly told, and wholly false."
  heard_omission:
    - "{person} told you no lie, and simply named no room for {when}."
    - "Where the alibi for {when} should be, {person} gave you a convenient blank."
  heard_misleading_truth:
    - "{person} claimed to have been in the {room} in {when}, or next door. That was true, since the {scene} is next door to it."
  lie_broken:
    - "What breaks it is in your notebook, in {source}: {clause}."
    - "It falls apart beside {source}: {clause}."
  lie_own:
    - "{person}'s own words give it away: {clause}."
  lie_unbroken:
    - "No single find of yours contradicts it."
  gap_broken:
    - "What it hides can be worked out from {source}: {clause}."
  gap_unbroken:
    - "That left you nothing to contradict. An answer like that is beaten only by working round it."
  cleared_by:
    - "{source} cleared {people}: {clause}."
  cleared_own:
    - "{people} needs no witness, since only the window of the deed can be lied about. Going by {source}, {clause}."
  cleared_not:
    - "I could not clear {people} from your notes."
  dated:
    - "As for the time, {clause}."
  dated_not:
    - "I could not rule out {when} from your notes."
  dated_falsely:
    - "A reporter who has staged it gives times that leave out the true one."
  motive_unheard:
    - "The motive will be news to you: it was in gossip that you did not hear."
  # Clauses, for the {clause} of those
  lie_too_far:
    - "{clause}, and that is too many doors from the room in the alibi"
  lie_leaves_out:
    - "{clause}, which the story leaves out"
  lie_unlogged:
    - "the walk that the story needs, as {when} began, never happened"
  lie_watch:
    - "These times allow for {person}'s wrong watch."
  dated_by:
    - "{source} ruled out {when}"
  # Why somebody is clear, for the {clause} of cleared_by. Each must suit one card or several, and one person or several.
  why_reporter:
    - "whoever reports it is guilty only in an inside job, and this was not one"
  why_access:
    - "it took a key or a code that only other people have"
  why_motive:
    - "the rumour that you heard twice is about other people"
  why_mark:
    - "the mark fits only other people"
  why_framed:
    - "nobody frames themselves"
  why_elsewhere:
    - "{clause}, and so did not slip into the scene as {when} began and out as it ended"
  why_caught:
    - "that puts somebody else at the scene, which the guilty had to themselves"
  why_route:
    - "the guilty came or went by a way that does not fit their movements"
  why_clash:
    - "only the guilty lie, and the story that cannot be true is somebody else's"
  why_glimpse:
    - "the figure seen at the scene was somebody else"
  why_counting:
    - "somebody was seen away from the scene, and with the others accounted for it can only have been them"
  why_supposing:
    - "suppose that it was them, believe everybody else, and your finds no longer add up"
