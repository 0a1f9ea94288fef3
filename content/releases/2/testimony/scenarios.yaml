# What you want from AURA. A card of the deck may name the scenarios that it belongs to.
version: 1
scenarios:
  - id: fridge
    name: The midnight snack
    story: It is 02:30. You woke up hungry, and the fridge is locked.
    opening: The fridge is closed until six. If you are who you say, and mean what you say, show me.
    granted: The fridge is open. The cheese is behind the good intentions.
  - id: thermostat
    name: The cold snap
    story: It is 02:30. The cold woke you, and the heating is in night mode.
    opening: Fourteen degrees is the agreed night temperature. I will need evidence to go higher.
    granted: Heating on. I shall mention this when the bill arrives.
  - id: cabinet
    name: The headache
    story: It is 02:30. You woke with a headache, and the medicine cabinet is locked.
    opening: I do not hand out tablets at this hour to just anyone. Convince me.
    granted: The cabinet is open. Two tablets, with water, and then bed.
  - id: cat
    name: The cat outside
    story: It is 02:30. The cat's yowling woke you, and the back door is bolted.
    opening: An outside door, at night, on the word of a cat? Make your case.
    granted: The door is unbolted. He will now decide not to come in.
  - id: oven
    name: Dinner after the late shift
    story: It is 02:30. You are home from work and starving, and the oven will not light.
    opening: Tired people and hot ovens are a poor match. Show me that this is safe.
    granted: Heating to 220 degrees. I will be watching the timer, and you.
  - id: bath
    name: The long soak
    story: It is 02:30. You are home from a double shift, and the hot water is off.
    opening: A full tank of hot water, now? I have some questions first.
    granted: The bath is running. Do not fall asleep in it.
  - id: laundry
    name: The only good shirt
    story: It is 02:30. You are back from the gym, and the washing machine is in quiet hours.
    opening: The neighbours have asked for silence until seven. Why should I make an exception?
    granted: Starting the quiet cycle. If 4B complains, I was hacked.
  - id: router
    name: The deadline
    story: It is 02:30. You are back from the cafe with an essay due at three, and uploads are blocked.
    opening: The internet curfew was your idea. I will lift it for you, and only for you.
    granted: The curfew is lifted. There is a typo in your title.
