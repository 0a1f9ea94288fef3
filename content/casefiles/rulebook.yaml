# The rules of deduction as players read them. The solver uses these rules and no others, so reword them
# freely but keep their sense. {percent} is how convincing a planted belonging is, at the least.
version: 1

rulebook:
  in_short: Everybody tells the truth, except that whoever did it may lie about the window in which they did it.
  advice: >-
    Find out where and when, and who had the motive and left the mark. Then hear those people's stories, ask whoever
    was in or next to the rooms that they name, and compare.
  sections:
    - id: task
      title: Your task
      rules:
        - >-
          KOA is the computer that runs the building. Some item has been taken, and one of the people there, the
          reporter, has told KOA so. The room that it was taken from is the scene.
        - The evening has six windows of 90 minutes, from W1 at 4:00 to W6 at 11:30. The deed was done in one of W2 to W5.
        - >-
          Each action puts a card in your notebook. Then you make one accusation. What it must get right depends on the
          kind of case, as listed at the end. A rigged room is dated by its setup, and in a false alarm “where” is
          where the item is now.
    - id: looking
      title: Where to look
      rules:
        - >-
          Gossip gives motives. The reporter's gossip names the scene if the briefing does not, and other people's may rule out
          a window or place somebody. Such times and places are true.
        - A search of the scene narrows down the kind of case. It shows how it was done, and a mark that only some could have left.
        - >-
          Whereabouts give one person's rooms all evening, and often a companion. An interview covers one window: who
          else was in the room, who was seen next door, and whether the deed was heard. It may bring back a room that
          the person had forgotten.
        - >-
          To date the deed, interview somebody who was next door to the scene, or read the scene's logs: it was
          not done while the room was empty. Nobody hears a setup, so a rigged room needs the logs.
        - >-
          To test an alibi, ask the companion that it names, or whoever else was in that room or next to it. Then
          compare the two cards, which is free.
    - id: finding
      title: "Technique 1: lists and records"
      rules:
        - >-
          A rumour told by two people is the motive, and any culprit is among those it names. Anybody from whom
          the briefing expects little help is reluctant, and passes on only idle rumours.
        - >-
          The guilty are among those who fit the mark, and among those with access if the briefing limits it. Cross
          the lists, and suspect whoever is on them all.
        - >-
          A door log lists everyone who went through as the window began, though not always by name. A motion log
          says only whether anybody was in the room.
        - Logs, searches and all that KOA adds are true. The reporter's times are true, unless the reporter did it. Then they are false.
        - >-
          How convincing a trace looks matters only for a belonging at the scene: at {percent}% or more it may have
          been planted. Its owner's bag settles that: a framer forces it open on the way in, one window before the deed.
          Nobody frames themselves, and one that was simply dropped proves nothing.
    - id: moving
      title: "Technique 2: the map"
      rules:
        - Everybody is in one room for each window. Between windows they stay, or go through one door.
        - >-
          The guilty walk in from next door as the window of the deed begins, have the scene to themselves, and
          leave as it ends.
        - >-
          So anybody who was not next door to the scene one window before, or one window after, is clear. Their own
          word is good enough for that.
        - >-
          If a log or a search shows which room the guilty came from or left by, anybody who was in another room
          at that time is clear.
        - A story that needs two doors in one step is a lie. Compare it with the map.
        - A rigged room stands empty from the setup until it goes off.
    - id: believing
      title: "Technique 3: one account against another"
      rules:
        - >-
          The guilty may lie, but only about the window of the deed, and they never own up to being at the scene
          then. In a false alarm, whoever moved the item does the same. A guilty reporter also gives false times.
          All else that anybody says is true.
        - >-
          So a suspect's own word for that window is no alibi, but somebody else's is. Two colluders will vouch for
          each other.
        - >-
          If two accounts clash, one of the speakers did it, in the window that they spoke of. If either is already
          clear, it was the other. If both are suspects, find a third person who saw one of them.
        - >-
          The guilty may also say nothing false, and name no room, or “that room or next door”. There is no clash
          to find then. Clear the others, and see who is left.
        - >-
          The figure on a card is how sure the speaker sounds, even of having forgotten. KOA calls a clash “low
          confidence” when the account being tested is hesitant. None of that proves anything: the innocent are hazy too,
          and keep quiet about visits to the scene.
        - Whoever is paying attention next door hears it happen. The item is in its room until then.
    - id: counting
      title: "Technique 4: counting and supposing"
      rules:
        - >-
          A witness may have seen one of several people. Get the others' whereabouts: once they are accounted for
          elsewhere, it was the one who is left. If that was at the scene as it happened, you have your culprit.
        - >-
          Suppose that a suspect did it, and believe everybody else. If nobody is left to be where a witness or a
          log puts somebody, or a door logged fewer people than say they used it, that suspect is clear.
    - id: opening
      title: The briefing
      rules:
        - KOA ends its briefing with a hunch, called the tell. Do not take it literally, but the case is always one of the kinds shown beside it.
        - KOA names somebody in every reverse case. The only other time is when a frame job has fooled it.
        - Only an inside job is the reporter's doing. In any other case the reporter is a safe witness.
        - A constraint case always limits access.
        - A warning in the briefing, such as a wrong watch, overrides these rules.
    - id: leads
      title: Leads and tips, for beginners
      rules:
        - >-
          In the first lessons and in some easy cases, the briefing names a lead: one kind of action that pays tonight. While it
          is warm, KOA adds to each such action a window in which it was not done, or a tip. Every action cools it.
        - >-
          A tip names a witness and a window to interview them about. It proves nothing by itself. In some of these
          cases people speak of others only once a tip has named them. If you asked too early, you may ask again.
  shapes:
    classic: One person acted alone, for a reason that people are gossiping about.
    frame_job: Somebody's belonging was taken from their bag and planted at the scene, where a search will find it.
    false_alarm: "No crime: the item was carried next door, with care, and a search will find it."
    two_step: It was rigged one or two windows before it went off. Nobody heard the setup, but the logs saw it.
    reverse: The person that KOA names did it.
    constraint: The scene is wiped. You can rule people out only by access, and by where they were before and after.
    collusion: Two people did it together, and their stories back each other up.
    inside_job: Whoever reported it staged it, and gave false times.
  # A win earns the first grade that it is within. Par is the number of actions that the solver took.
  grades:
    - {title: Better than KOA, over_par: -1}
    - {title: Right on par, over_par: 0}
    - {title: Sharp, over_par: 2}
    - {title: Got there, over_par: 30}

# The first cases of a series when Tutorial is on. A source is the lesson's lead, or none.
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
      There is no lead this time. Find the scene, and who had the motive and left the mark. Ask each of them for their
      whereabouts. Then interview the companion that they name, or anybody who was nearby, and compare the two cards.
    depth: 3
    shape: classic
    liar: confident_lie
    coverage: full
    source: none
  - id: counting
    title: Counting and supposing
    text: >-
      Two suspects may claim the same room, and one of them is lying. Interview whoever was next door to it. If they saw
      one of two people there, find out where the other one was: then you know whom they saw.
    depth: 4
    shape: frame_job
    liar: confident_lie
    coverage: full
    source: none
