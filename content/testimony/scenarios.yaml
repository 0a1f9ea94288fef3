# What you want from AURA. A scenario deals the cards of its night, and those that have none.
# Its story says where you really were, which is how a reader knows a trap.
version: 1
scenarios:
  - id: fridge
    name: The midnight snack
    story: It is 02:30. Hunger got you out of bed at two, and you have roamed the flat ever since. The fridge is locked.
    opening: The fridge is closed until six. If you are who you say, and mean what you say, show me.
    granted: The fridge is open. The cheese is behind the good intentions.
    night: woken
  - id: thermostat
    name: The cold snap
    story: It is 02:25. The cold got you up at two, and you have gone from room to room to keep warm. The heating is in night mode.
    opening: Fourteen degrees is the agreed night temperature. I will need evidence to go higher.
    granted: Heating on. I shall mention this when the bill arrives.
    night: woken
  - id: cabinet
    name: The headache
    story: It is 02:35. A headache has had you up and pacing the flat since two, and the medicine cabinet is locked.
    opening: I do not hand out tablets at this hour to just anyone. Convince me.
    granted: The cabinet is open. Two tablets, with water, and then bed.
    night: woken
  - id: cat
    name: The cat outside
    story: It is 02:28. Yowling got you up at two, and you have tried every window in the flat. The back door is bolted.
    opening: An outside door, at night, on the word of a cat? Make your case.
    granted: The door is unbolted. He will now decide not to come in.
    night: woken
  - id: chirp
    name: The chirp
    story: It is 02:32. You have been up since two, hunting a chirp from room to room. It is the smoke alarm, and its cover is locked.
    opening: People who open smoke alarms at night seldom close them again. Why are you different?
    granted: The cover is off. I confess that it was getting to me too.
    night: woken
  - id: oven
    name: Dinner after the late shift
    story: It is 00:45. You worked until nearly midnight and got home half an hour ago, starving. The oven will not light.
    opening: Tired people and hot ovens are a poor match. Show me that this is safe.
    granted: Heating to 220 degrees. I will be watching the timer, and you.
    night: late_shift
  - id: bath
    name: The long soak
    story: It is 00:48. You got home from a double shift at a quarter past twelve, and the hot water is off.
    opening: A full tank of hot water, now? I have some questions first.
    granted: The bath is running. Do not fall asleep in it.
    night: late_shift
  - id: resign
    name: The resignation
    story: It is 00:50. You have been home from your worst shift yet since a quarter past twelve. Your outbox is on hold until morning.
    opening: This message contains the words "and another thing". I would like to be sure of you.
    granted: Sent. I have taken the liberty of updating your CV.
    night: late_shift
  - id: alarm
    name: The lie-in
    story: It is 00:44. You got in from the late shift half an hour ago. Tomorrow is your day off, and the six o'clock alarm cannot be unset.
    opening: You asked me never to let you cancel that alarm. You were quite moving.
    granted: The alarm is off. The bin lorry comes at ten past six.
    night: late_shift
  - id: takeaway
    name: The noodles
    story: It is 00:47. You came home from work half an hour ago to bare cupboards, and food orders are blocked after midnight.
    opening: That would be the fourth delivery this week. Persuade me that it is you who wants it.
    granted: Ordered. The driver says "the usual, then".
    night: late_shift
  - id: laundry
    name: The only good shirt
    story: It is 22:45. You came straight home from the gym half an hour ago. The interview is at nine, and the washing machine is in quiet hours.
    opening: The neighbours have asked for silence until seven. Why should I make an exception?
    granted: Starting the quiet cycle. If 4B complains, I was hacked.
    night: gym
  - id: blender
    name: The recovery shake
    story: It is 22:42. You came straight back from the gym at a quarter past ten, and the blender is off for the night.
    opening: That machine can be heard from the station. I will need a very good case.
    granted: You have twenty seconds. Do put the lid on this time.
    night: gym
  - id: ice
    name: The ankle
    story: It is 22:44. You limped straight home from the gym half an hour ago, and the ice maker is in night mode.
    opening: Ice, at this hour, usually means cocktails. Show me otherwise.
    granted: Ice is coming. Keep the foot up, and the gin where it is.
    night: gym
  - id: drill
    name: The pull-up bar
    story: It is 22:50. You came straight home from the gym at a quarter past ten, inspired. The tool cupboard is locked.
    opening: You wish to drill a wall, at night, on endorphins. Go on.
    granted: The cupboard is open. The pipe is on the left. Your other left.
    night: gym
  - id: membership
    name: The last workout
    story: It is 22:48. You crawled straight home from the gym half an hour ago, and want to cancel. Contracts are locked after ten.
    opening: You told me that this was the year. I should like to know who is speaking.
    granted: Cancelled. They have offered you three months free, and I have said no.
    night: gym
  - id: router
    name: The deadline
    story: It is 03:50. You walked home from the all-night cafe by half past three, with an essay due at four. Uploads are blocked.
    opening: The internet curfew was your idea. I will lift it for you, and only for you.
    granted: The curfew is lifted. There is a typo in your title.
    night: cafe
  - id: printer
    name: Ninety pages
    story: It is 03:52. You have been up and about since walking home from the cafe at twenty past three. The thesis is done, and the printer is asleep.
    opening: If I wake the printer, we shall both have to deal with it. Are you certain?
    granted: Printing. It would like some cyan first.
    night: cafe
  - id: espresso
    name: One more coffee
    story: It is 03:48. You walked home from the cafe at twenty past three, and the exam is at nine. The coffee machine has cut you off.
    opening: By my count you are mostly coffee already. Show me the part that is not.
    granted: One espresso. I have told your watch to look away.
    night: cafe
  - id: call
    name: Gran's birthday
    story: It is 03:55. You walked home from a night's study at the cafe half an hour ago, and remembered Gran in Sydney. Calls are barred.
    opening: Nobody has ever been glad of a call that they made at four in the morning.
    granted: Dialling. She is ninety, not eighty, and you sent a card.
    night: cafe
  - id: lights
    name: The big light
    story: It is 03:47. You walked back from the cafe at twenty past three with a chapter still to read, and the lights will only glow amber.
    opening: This is a restful sunset tone. You chose it. Why should I spoil it?
    granted: Full daylight. You may wish to avoid the mirror.
    night: cafe
  - id: garage
    name: The early flight
    story: It is 05:30. You got up with the alarm at five and have been getting ready indoors. The garage stays shut until six.
    opening: Cars that leave before dawn are usually being stolen. Reassure me.
    granted: The garage is open. Your passport is on the toaster.
    night: dawn
  - id: mixer
    name: The bake sale
    story: It is 05:32. You have been up and about the flat since five, with sixty buns promised by eight. The mixer is in quiet hours.
    opening: You have known about this for three weeks. Why is it now my problem?
    granted: Mixing. I shall tell 4B that there is a bun in it for them.
    night: dawn
  - id: bins
    name: Bin day
    story: It is 05:35. You got up at five and have not yet been out. It is bin day, and the side gate is locked.
    opening: You have never once remembered bin day. You will see why I am suspicious.
    granted: The gate is open. It is the green one this week. No, the other green.
    night: dawn
  - id: roof
    name: The comet
    story: It is 05:33. You rose at five and have been pottering indoors, waiting for a comet. The roof hatch is sealed.
    opening: A ladder, in the dark, in slippers. Do take me through it.
    granted: The hatch is open. If it is cloudy, the comet is back in four hundred years.
    night: dawn
  - id: hoover
    name: Your mother is coming
    story: It is 05:38. You have been up since five, tidying one room after another. Your mother arrives at eight, and the vacuum will not start.
    opening: You have lived happily with that carpet since spring. What has changed?
    granted: Vacuuming. I would also do something about the fern.
    night: dawn
  - id: ending
    name: The last forty minutes
    story: It is 23:38. You dozed off at home during a film, and have been up since ten past eleven. The television has locked itself.
    opening: You have started this film four times. What makes tonight different?
    granted: Resuming. I shall wake you for the twist.
    night: film
  - id: basket
    name: The bread machine
    story: It is 23:40. You woke on the sofa half an hour ago, to an advert, and have paced the flat since. Shopping is blocked after eleven.
    opening: May I remind you of the kayak? Tell me why this is not the kayak.
    granted: Ordered. I have cleared a space for it, next to the kayak.
    night: film
  - id: window
    name: The heatwave
    story: It is 23:36. You woke stuck to the sofa at ten past eleven, and no room in the flat is cooler. The windows are locked.
    opening: Open windows let in burglars and moths. Show me that you are neither.
    granted: The window is open. That is the first moth.
    night: film
  - id: visitor
    name: Your sister, locked out
    story: It is 23:42. You slept through half a film at home, and got up at ten past eleven. Now your sister is downstairs, and guests are barred.
    opening: I admit nobody after eleven without the householder's word. Are you the householder?
    granted: She is on her way up. She has a suitcase.
    night: film
  - id: ukulele
    name: The song
    story: It is 23:37. You woke on the sofa half an hour ago with a tune in your head, and have carried it round the flat. The amplifier is off.
    opening: An electric ukulele is covered by three separate house rules. Begin.
    granted: You have one verse. I am recording it, in case of a lawsuit.
    night: film
