# The rules of deduction as players read them. The solver uses these rules and no others, so reword them
# freely but keep their sense. {percent} is how convincing a planted belonging is, at the least.
version: 1

rulebook:
  in_short: Everybody tells the truth, except that whoever did it may lie about the window in which they did it.
  advice: Start with the lead that KOA names, before it goes cold. Then follow its tips, and hold what you hear against the map.
  sections:
    - id: leads
      title: Leads and tips
      rules:
        - >-
          The briefing names a lead: one kind of action that pays tonight. While it is warm, KOA adds to each such
          action a window in which it was not done, or a tip. Other actions also use up the lead's time.
        - >-
          A tip names a witness and a window to interview them about. A tip proves nothing by itself: the guilty
          have witnesses too, and may be witnesses.
        - >-
          In some cases people are cagey. They speak of others only once a tip has named them as a witness. If
          you asked too early, you may ask again.
    - id: finding
      title: "Technique 1: lists and records"
      rules:
        - >-
          A rumour told by two people is the motive, and any culprit is among those it names. Reluctant people
          pass on only idle ones.
        - >-
          The scene shows how it was done, and a mark that the guilty carry. It also shows whether one acted or
          two, whether it was rigged or wiped, and whether there was a crime at all.
        - >-
          A belonging at the scene may have been planted if it is {percent}% convincing or more. Its owner's bag
          settles that. Nobody frames themselves. A belonging that fell out by itself proves nothing.
        - >-
          A door log lists everyone who went through as the window began, by name if they had their fob. Motion
          names nobody.
        - Logs, searches and all that KOA adds are true. The reporter's times are true, unless the reporter did it. Then they are false.
    - id: moving
      title: "Technique 2: the map"
      rules:
        - Everybody is in one room for each window. Between windows they stay, or go through one door.
        - >-
          It happened in W2 to W5. The guilty walk in from next door as that window begins, have the room to
          themselves, and leave as it ends.
        - >-
          So anybody who was elsewhere then is clear. So is anybody who was not next door to the scene one window
          before, and one after.
        - >-
          If a log or a search shows which room the guilty came from or left by, anybody who was in another room
          at that time is clear.
        - A rigged room stands empty from the setup until it goes off.
    - id: believing
      title: "Technique 3: one account against another"
      rules:
        - >-
          The guilty may lie, but only about the window of the deed, and they never own up to being at the scene
          then. In a false alarm, whoever moved the item does the same. All else that anybody says is true.
        - >-
          So your own word for a window is no alibi, but somebody else's is. If two accounts clash, one of the
          speakers did it, in the window that they spoke of. Two colluders will vouch for each other.
        - Confidence and vagueness prove nothing. The innocent are hazy too, and keep quiet about visits to the scene.
        - Whoever is paying attention next door hears it happen. The item is in its room until then.
    - id: counting
      title: "Technique 4: counting and supposing"
      rules:
        - >-
          A witness may have seen one of several people. Get the others' whereabouts: once they are accounted for
          elsewhere, it was the one who is left.
        - >-
          Suppose that a suspect did it, and believe everybody else. If nobody is left to be where a witness or a
          log puts somebody, or a door logged fewer people than say they used it, that suspect is clear.
    - id: opening
      title: The briefing
      rules:
        - KOA's tell is heard only with the kinds of case listed beside it.
        - KOA names somebody in every reverse case. The only other time is when a frame job has fooled it.
        - A constraint case always limits access. Only an inside job is the reporter's doing.
        - A twist or theme overrides these rules where the briefing says so.
  shapes:
    classic: One person acted alone.
    frame_job: Somebody's belonging was planted at the scene.
    false_alarm: "No crime: the item was carried next door, with care."
    two_step: It was rigged one or two windows before it went off.
    reverse: The person that KOA names did it.
    constraint: The scene is wiped. Only access and distance rule people out.
    collusion: Two people did it together.
    inside_job: Whoever reported it staged it, and gave false times.
  # A win earns the first grade that it is within. Par is the number of actions that the solver took.
  grades:
    - {title: Better than KOA, over_par: -1}
    - {title: Right on par, over_par: 0}
    - {title: Sharp, over_par: 2}
    - {title: Got there, over_par: 30}

# The first cases of a series when Tutorial is on.
tutorial:
  - id: lists
    title: Lists and records
    text: >-
      A rumour that you hear twice names some people, and the mark at the scene names some. Cross the lists.
      If two are left, read the scene's door logs.
    depth: 1
    shape: classic
    liar: confident_lie
    coverage: full
    source: gossip
  - id: distance
    title: The map
    text: >-
      The guilty were next door to the scene one window before and one after. Get the keyholders' whereabouts,
      and cross off whoever was too far away.
    depth: 2
    shape: constraint
    liar: confident_lie
    coverage: full
    source: whereabouts
  - id: accounts
    title: One account against another
    text: >-
      Nobody's own word clears them, but a witness's does. Follow the lead for tips, interview each witness, and
      hold what they saw against the map.
    depth: 3
    shape: frame_job
    liar: confident_lie
    coverage: full
    source: search
  - id: counting
    title: Counting and supposing
    text: >-
      A witness saw one of two people. Get the other one's whereabouts: if they were elsewhere, you know whom the
      witness saw.
    depth: 4
    shape: two_step
    liar: confident_lie
    coverage: full
    source: logs
