# The casefiles settings that came after the first release, each with the value that does what that release did.
# A design that lacks one gets it from here. In a path, * stands for every entry. A released line never changes.
version: 1
# New lines go at the end, after this one.
last_of_second_release: order_by_id
added:
  difficulties.*.depth: {any: 1}
  targets.deep_percent: 0
  tutorial: []
  rulebook.grades:
    - {title: Under par, over_par: -1}
    - {title: On par, over_par: 0}
    - {title: Over par, over_par: 30}
  # The rest matter only once a depth is asked for.
  coverages.*.lead_slack: 2
  briefings.*.source: {gossip: 1, whereabouts: 1, interview: 1, search: 1, logs: 1}
  rivals: {fob_percent: 50, mark_percent: 60, hazy_percent: 70, linger_percent: 80, attentive_percent: 40}
  lines.source_gossip: ["Tongues are loose tonight. Gossip with the suspects, and I will sift it for times and witnesses."]
  lines.source_whereabouts: ["Everybody has a story ready. Ask the suspects for their whereabouts, and I will sift them for times and witnesses."]
  lines.source_interview: ["Nerves are frayed. Interview each suspect once, about any window, and I will sift it for times and witnesses."]
  lines.aside_interview: ["KOA watches their face."]
  lines.source_search: ["Nobody has tidied. Search the rooms next door to the scene, and I will sift them for times and witnesses."]
  lines.source_logs: ["My door microphones were on. Read any one log of each of the scene's doors, and I will sift it for times and witnesses."]
  lines.aside_gossip: ["KOA reads between the lines."]
  lines.aside_whereabouts: ["KOA checks that against its diary."]
  lines.aside_search: ["KOA reads the dust."]
  lines.aside_logs: ["KOA plays back this door's microphone."]
  lines.lead_cools: ["This lead goes cold after your first {actions}."]
  lines.aside_room: ["It was left in the {room}."]
  lines.untouched: ["Nobody laid a hand on it in {when}."]
  lines.tip: ["Ask {witness} about {when}: it concerns {person}."]
  lines.tip_listener: ["Ask {witness}, who was paying attention, about {when}."]
  lines.cagey: ["I am not talking about the others, unless KOA has given you my name."]
  lines.noticed: ["I did catch sight of {person}, who was in the {room}."]
  lines.one_of: ["I saw somebody in the {room}, from behind. It was {people}."]
  lines.two_of: ["I saw two backs in the {room}. They belonged to two of {people}."]
  lines.everybody: ["all of us"]
  lines.scene_rigged: ["This is the scene. One person rigged the {room} with a kitchen timer, to go off a window or two later."]
  lines.scene_by_hand: ["This is the scene. One set of footprints crosses the {room}, and it was done on the spot, with no timer."]
  difficulties.*.rules: {}
  # Limits change no case. They let `workbench check` tell an earlier design what a player can get away with.
  difficulties.easy.limits: {routine_most_percent: 100, routine_least_percent: 60, culprit_percent: 28, motive_percent: 60, going_without_points: 0, opener_actions: 0}
  difficulties.medium.limits: {routine_most_percent: 55, routine_least_percent: 0, culprit_percent: 28, motive_percent: 60, going_without_points: 0, opener_actions: 0}
  difficulties.hard.limits: {routine_most_percent: 35, routine_least_percent: 0, culprit_percent: 28, motive_percent: 60, going_without_points: 15, opener_actions: 1}
  goals: []
  order_by_id: false
  difficulties.*.lead_percent: 100
  rivals.shared_motive: true
  rivals.lead_repeats: true
  rivals.even_manner: false
  witnesses.shorter_report_percent: 0
  witnesses.longer_report_percent: 0
  # These three matter only in a case with no lead, or no shared motive.
  rivals.standoff_percent: 50
  rivals.company_percent: 70
  rivals.reporter_percent: 35
  targets.lie_percent: 0
  targets.unaided: false
  lines.clause_exact: ["{person} was in the {room} in {when}"]
  lines.clause_near: ["{person} was in or next to the {room} in {when}"]
  lines.clause_only: ["nobody but {people} was in the {room} in {when}"]
  lines.clause_empty: ["the {room} was empty in {when}"]
  lines.clause_alone: ["{people} was alone in the {room} in {when}"]
  lines.with_me: ["{person} was there with me in {when}."]
  lines.with_me_somewhere: ["I do know that I was with {person} in {when}."]
  lines.gossip_sighting: ["“And {person} was in the {room} in {when}.”"]
  lines.still_open: ["It may still be {people}, in {when}, in {rooms}. Kind of case: {shapes}."]
  lines.try_next: ["I would try this next. {title}."]
  lines.try_for_light: ["I would try this next. {title}, for the flashlight."]
  weekly_themes:
    - {id: pet_week, name: Pet week, modifiers: [prowls]}
    - {id: delivery_week, name: Delivery week, modifiers: [parcels, fobs]}
    - {id: party_night, name: Party night, modifiers: [crowds, glimpses, blur]}
    - {id: renovation, name: Renovation, modifiers: [tools, noise]}
    - {id: power_outage, name: Power outage, modifiers: [outage, dark]}
    - {id: guest_weekend, name: Guest weekend, modifiers: [guest]}
  # These matter only in a theme that has been added or changed.
  lines.rule_prowls: ["Something keeps setting off the motion sensors in empty rooms. A search shows when it had a room to itself."]
  lines.rule_parcels: ["Couriers keep calling, and their slips in the {room} say who was there."]
  lines.rule_fobs: ["The doors recognise nearly everybody."]
  lines.rule_crowds: ["People head for company on {percent}% of their moves."]
  lines.rule_glimpses: ["A witness has about a {percent}% chance of having looked next door."]
  lines.rule_blur: ["Anything said with under {percent}% confidence may be wrong."]
  lines.rule_tools: ["The methods and the mark come from the builders' things."]
  lines.rule_noise: ["At times the noise hides every sound, and a witness will say when."]
  lines.rule_outage: ["The power failed for one window, which no device logged."]
  lines.rule_dark: ["You will need a flashlight to search {rooms}. There is one in the {room}."]
  lines.rule_guest: ["{person} is here as a guest, which makes six suspects. A guest knows no names, and so can vouch for nobody."]
  lines.clause_two: ["two of {people} were in the {room} in {when}"]
