# AURA's lines, and how contradictions are explained. A $name is filled in during play.
# Where there is a list, the lines take turns.
version: 1
voice:
  opening: Request denied. You may present evidence.  # for a hand with no scenario
  concerns:
    IDENTITY: Is it really you?
    ALERTNESS: Are you properly awake?
    LOCATION: Are you actually at home?
    INTENT: Do you mean to do this?
    LIVENESS: Are you a living person?
  accepted:
    - Noted. I find nothing wrong with that, and I did look.
    - That checks out. Go on.
    - Accepted, with reluctance.
    - I have checked that twice, and it was true both times.
    - So recorded. Is there more?
    - I had an objection ready, but it does not apply.
    - Hm. Continue.
    - That will do, as far as it goes.
  corroborated:
    - Two sources agree on “$claim”. That is annoyingly persuasive.
    - Your two cards both say “$claim”. I cannot easily dismiss the pair.
    - First “$claim”, and then “$claim” again. I do dislike a pattern.
    - I could ignore one witness to “$claim”. Two is awkward.
    - They agree on “$claim”, and I do not think that they have met.
    - That is “$claim” twice over. You have prepared.
    - Those two back each other up on “$claim”.
    - I tried to fit a knife between them, and they both still say “$claim”.
  contested:  # for a counter with no objection of its own
    - "I have evidence of my own: $counter."
  refuted:
    - “$counter” is withdrawn. I shall be having words with my sources.
    - Very well. Strike “$counter” from the record.
    - I withdraw “$counter”. I never relied on it.
    - So much for “$counter”. I had been saving that one.
    - “$counter” is under review, by which I mean gone.
    - Let us say no more about “$counter”.
    - I concede “$counter”. Do not get used to it.
    - “$counter” appears to have been a clerical error.
  minor:
    - “$first” and “$second”? That is possible, but only just.
    - I am making a note of how close “$first” is to “$second”.
    - From “$first” to “$second” in that time? How brisk of you.
    - “$first” and “$second” do not sit comfortably together.
    - I have laid “$first” beside “$second”, and I am frowning.
    - You cut it fine between “$first” and “$second”.
  sketchy:
    - “$card” is not what I would call a source.
    - I will allow “$card”, and I will remember that you offered it.
    - “$card” goes in the file, in pencil.
    - I have seen better evidence than “$card” in a fortune cookie.
    - “$card”. I see. And you are comfortable with that?
    - I shall count “$card”, and I shall also count it against you.
  unconvinced:
    - I am out of objections, but you have still not proved $concern.
    - That is a great deal of evidence, and none of it shows $concern.
    - I am nearly persuaded. There remains the matter of $concern.
  won: Your account holds. Access granted.  # for a hand with no scenario
  lost_scrutiny: Your story fell apart under scrutiny. Too many inconsistencies. Access denied.
  lost_turns: That is all the time I have for this. Access denied.
  lost_stuck: You have nothing left that fits your story, and I am not convinced. Access denied.
  state_conflict: >-
    “$first” has you $first_claim ($first_time), and “$second” has you $second_claim ($second_time).
    $timing, and that change takes $needed to be believed.
  place_conflict: >-
    “$first” gives your place as $first_claim ($first_time), and “$second” as $second_claim ($second_time).
    $timing, and that trip takes $needed to be believed.
  overlap: They leave no time between them
  gap: They are only $gap apart
  made_tell: "On the record: $claim."  # added to a trap's flavor when the deck gives it no tell

# The first hands of a series when Tutorial is on. Each is dealt at its difficulty, and is of its type.
tutorial:
  - id: corroborate
    title: "Lesson 1: two cards that agree"
    text: Submit two cards that claim the same place or the same state, and together they hit harder.
    difficulty: tutorial
    type: corroboration
  - id: trap
    title: "Lesson 2: the card that is too good"
    text: One strong card contradicts the rest of your story. Read its words, time and place, and leave it in your hand.
    difficulty: tutorial
    type: trap
  - id: refute
    title: "Lesson 3: answer her evidence"
    text: A counter halves the cards that it targets. Refute it, and you get that power back.
    difficulty: easy
    type: counter_heavy
  - id: scrutiny
    title: "Lesson 4: do not push your luck"
    text: SKETCHY cards and small contradictions raise scrutiny. A full meter loses, and any that you could have avoided costs you the top grade.
    difficulty: easy
    type: scrutiny
  - id: turns
    title: "Lesson 5: count your turns"
    text: The top grade goes to the cleanest win in its fewest turns, and here the damage is only just enough. Plan every turn first.
    difficulty: easy
    type: tight_margins
