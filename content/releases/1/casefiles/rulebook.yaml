# The rules of deduction as players read them. The solver uses these rules and no others, so reword them
# freely but keep their sense. {percent} is how convincing a planted belonging is, at the least.
version: 1

rulebook:
  in_short: Everybody tells the truth, except that the guilty may lie about the window in which they did it.
  advice: Searching the scene and hearing two people's gossip will narrow the suspects. Then test their alibis.
  sections:
    - id: moving
      title: Moving about
      rules:
        - Everybody is in one room for each window. Between windows they stay, or go through one door.
        - >-
          It happened in W2 to W5. The guilty walk in from next door as that window begins, have the room to
          themselves, and leave as it ends.
        - >-
          So anybody who was elsewhere then is clear. So is anybody who was not next door to the scene one window
          before, and one after.
    - id: believing
      title: Whom to believe
      rules:
        - >-
          The guilty may lie, but only about the window of the deed, and they never own up to being at the scene
          then. All else that anybody says is true.
        - >-
          So your own word for a window is no alibi, but somebody else's is. If two accounts clash, one of the
          speakers did it, in the window that they spoke of.
        - Confidence and vagueness prove nothing. The innocent are hazy too.
        - Whoever is paying attention next door hears it happen. The item is in its room until then.
        - >-
          Logs, searches, gossip's pointers and KOA's own facts are true. The reporter's times are true, unless
          the reporter did it. Then they are false.
    - id: finding
      title: Gossip, searches and logs
      rules:
        - >-
          A rumour told by two people is the motive, and any culprit is among those it names. Reluctant people
          pass on only idle ones.
        - >-
          The scene shows how it was done, and a mark that the guilty carry. It also shows whether one acted or
          two, whether it was wiped, and whether there was a crime at all.
        - >-
          A belonging at the scene may have been planted if it is {percent}% convincing or more. Its owner's bag
          settles that. Nobody frames themselves.
        - >-
          A door log lists everyone who went through as the window began, by name if they had their fob. Motion
          names nobody.
        - A rigged room stands empty from the setup until it goes off.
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
