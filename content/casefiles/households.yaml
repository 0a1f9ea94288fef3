# The households. Each has five housemates and one guest, who is there only in a theme with a guest.
# Rooms sit on a grid for the floor plan, and couriers call at the one with the most doors. Every room needs
# another that is two or more doors away. A hiding place must suit the largest object.
# An object's report and innocent reason should name no room and no housemate. Its flourish is a sentence for the
# reveal, and its stand_in is one for a search of the scene.
version: 1

households:
  - id: larch_road
    name: 14 Larch Road
    people:
      - {id: ana, name: Ana, about: "Night-shift nurse. Labels her leftovers.", belonging: hair clip}
      - {id: bo, name: Bo, about: "Drummer, between bands.", belonging: drum key}
      - {id: cal, name: Cal, about: "Sixth year of a three-year thesis.", belonging: library card}
      - {id: dee, name: Dee, about: "Runs the chore chart like a navy.", belonging: red marker}
      - {id: eli, name: Eli, about: "Founder. Of what, it varies.", belonging: lanyard}
      - {id: fran, name: Fran, about: "Somebody's cousin, here until Monday.", belonging: train ticket, guest: true}
    rooms:
      - {id: hall, name: hall, column: 2, row: 2, hiding_place: behind the coats, key_room: true}
      - {id: kitchen, name: kitchen, column: 3, row: 1, hiding_place: behind the cereal, key_room: true}
      - {id: lounge, name: lounge, column: 2, row: 1, hiding_place: behind the sofa, key_room: true}
      - {id: study, name: study, column: 1, row: 1, hiding_place: behind a box of dead cables, key_room: true}
      - {id: laundry, name: laundry, column: 3, row: 2, hiding_place: under a heap of odd socks}
      - {id: garage, name: garage, column: 4, row: 2, hiding_place: under a tarpaulin}
      - {id: porch, name: porch, column: 1, row: 2, hiding_place: behind the flowerpots, preposition: "on"}
    doors:
      - porch-hall
      - hall-lounge
      - study-lounge
      - lounge-kitchen
      - hall-laundry
      - kitchen-laundry
      - laundry-garage
    objects:
      - id: starter
        item: the sourdough starter
        kind: missing
        report: The sourdough starter has vanished. It answers to Gerald, and it was due a feed.
        rooms: [kitchen, laundry, study]
        innocent_reason: Gerald looked cold, so I have moved him somewhere warmer.
      - id: remote
        item: the good remote
        kind: missing
        report: The good remote is gone, leaving only the one that has to be pointed at the ceiling.
        rooms: [lounge, study, kitchen]
        innocent_reason: Sorry, I thought this was my phone.
      - id: trophy
        item: the quiz trophy
        kind: missing
        report: The quiz trophy is missing. It was for third place, but it was ours.
        rooms: [study, lounge, garage]
        innocent_reason: The handle was loose. Glue is drying, do not touch.
      - id: fuse
        item: the karaoke microphone
        kind: sabotage
        report: The karaoke microphone has been removed from its machine, on the eve of Ballad Night.
        flourish: Ballad Night will now be performed by shouting.
        rooms: [lounge, garage, porch]
        innocent_reason: Charging it, since nobody else ever does.
      - id: burr
        item: the grinder's handle
        kind: sabotage
        report: The coffee grinder has lost its handle. The house faces a morning of instant.
        flourish: Not a bean has been ground since.
        rooms: [kitchen, study, porch]
        innocent_reason: It squeaked. Oiled it and left it to drip.
      - id: gnome
        item: the gnome
        kind: prank
        report: The gnome has been swapped for a melon in a hat. The melon is, if anything, more popular.
        flourish: A melon in a hat has covered his duties ever since.
        stand_in: A melon in a hat sits where the gnome should be.
        rooms: [porch, garage, kitchen]
        innocent_reason: Touching up his beard. The melon is only keeping his hat in shape.
      - id: portrait
        item: the landlord's portrait
        kind: prank
        report: The landlord's portrait, which tours the house by rota, has left its frame. In its place is a photograph of a walrus.
        flourish: The frame has held a walrus ever since.
        stand_in: A walrus gazes out of the landlord's frame.
        rooms: [study, lounge, laundry]
        innocent_reason: It got damp, so it is drying flat. The walrus came with the frame.

  - id: old_bakery
    name: The Old Bakery
    people:
      - {id: gus, name: Gus, about: "Retired conductor. Buses, not orchestras.", belonging: glasses case}
      - {id: hana, name: Hana, about: "Potter. Everything is nearly a bowl.", belonging: apron pin}
      - {id: ivo, name: Ivo, about: "Trains for marathons, mostly aloud.", belonging: sweatband}
      - {id: june, name: June, about: "Writes crime novels. Takes notes at dinner.", belonging: fountain pen}
      - {id: kit, name: Kit, about: "Children's magician. Never off duty.", belonging: trick coin}
      - {id: lou, name: Lou, about: "An old friend, with a large suitcase.", belonging: luggage tag, guest: true}
    rooms:
      - {id: shopfront, name: shopfront, column: 1, row: 2, hiding_place: under the old counter, key_room: true}
      - {id: parlour, name: parlour, column: 2, row: 2, hiding_place: behind the piano, key_room: true}
      - {id: library, name: library, column: 2, row: 1, hiding_place: behind the atlases, key_room: true}
      - {id: kitchen, name: kitchen, column: 3, row: 2, hiding_place: behind the flour sacks, key_room: true}
      - {id: studio, name: studio, column: 3, row: 1, hiding_place: under a dust sheet}
      - {id: pantry, name: pantry, column: 4, row: 2, hiding_place: behind the pickles}
      - {id: greenhouse, name: greenhouse, column: 4, row: 1, hiding_place: behind the tomatoes}
    doors:
      - shopfront-parlour
      - parlour-library
      - parlour-kitchen
      - library-studio
      - studio-kitchen
      - kitchen-pantry
      - studio-greenhouse
    objects:
      - id: cake
        item: the last slice of cake
        kind: missing
        report: The last slice of cake has gone, plate and all. It was protected by treaty.
        rooms: [kitchen, pantry, parlour]
        innocent_reason: There was a wasp. Moved the cake for its own protection.
      - id: bonsai
        item: the bonsai
        kind: missing
        report: The bonsai is missing. It is forty years old and has never gone out alone.
        rooms: [greenhouse, library, shopfront]
        innocent_reason: It was in a draught, poor thing.
      - id: jigsaw
        item: the last jigsaw piece
        kind: sabotage
        report: The last jigsaw piece has gone from its tray. A 2,000-piece picture of fog now stands at 1,999.
        flourish: That left a hole in the fog.
        rooms: [library, parlour, studio]
        innocent_reason: Found this stuck to my elbow. Is it anybody's?
      - id: aerial
        item: the radio's aerial
        kind: sabotage
        report: The radio has been relieved of its aerial. It now gets one station, and that is in Dutch.
        flourish: The radio has spoken only Dutch since.
        rooms: [studio, kitchen, greenhouse]
        innocent_reason: It came off in my hand. Spare part ordered.
      - id: cuckoo
        item: the cuckoo
        kind: prank
        report: The travelling cuckoo clock has struck the hour with a cocktail sausage. The cuckoo is at large.
        flourish: A cocktail sausage has struck the hours ever since.
        stand_in: A cocktail sausage pops out of the clock to greet you.
        rooms: [parlour, shopfront, library]
        innocent_reason: Mending his wing. The sausage is keeping the spring weighted.
      - id: skeleton
        item: the skeleton's head
        kind: prank
        report: The life-drawing skeleton now has a cabbage for a head. Opinion is split on whether it suits him.
        flourish: The skeleton has made do with a cabbage ever since.
        stand_in: The skeleton regards you with its cabbage.
        rooms: [studio, pantry, shopfront]
        innocent_reason: Borrowed for Hamlet. The cabbage stops the hook from catching sleeves.
      - id: teapot
        item: the lucky teapot
        kind: missing
        report: The lucky teapot has disappeared, which rather settles the question of whether it works.
        rooms: [pantry, library, greenhouse]
        innocent_reason: Soaking it. It turns out to be blue.

  - id: lock_cottage
    name: Lock Cottage
    people:
      - {id: mo, name: Mo, about: "Keeps the lock. Has opinions about narrowboats.", belonging: tin whistle}
      - {id: nell, name: Nell, about: "Swims at dawn, and mentions it.", belonging: nose clip}
      - {id: otis, name: Otis, about: "Repairs clocks. Always late.", belonging: pocket screwdriver}
      - {id: pia, name: Pia, about: "Counts herons for the county.", belonging: tally counter}
      - {id: rafe, name: Rafe, about: "Brews things. Some of them on purpose.", belonging: bottle opener}
      - {id: sid, name: Sid, about: "Moored for one night, three weeks ago.", belonging: cork keyring, guest: true}
    rooms:
      - {id: lobby, name: lobby, column: 1, row: 1, hiding_place: behind the waders, key_room: true}
      - {id: snug, name: snug, column: 2, row: 1, hiding_place: behind the log basket, key_room: true}
      - {id: galley, name: galley, column: 3, row: 1, hiding_place: behind the saucepans, key_room: true}
      - {id: scullery, name: scullery, column: 3, row: 2, hiding_place: under the mangle}
      - {id: workshop, name: workshop, column: 2, row: 2, hiding_place: under the workbench, key_room: true}
      - {id: boathouse, name: boathouse, column: 1, row: 2, hiding_place: under a coil of rope}
    doors:
      - lobby-snug
      - snug-galley
      - galley-scullery
      - scullery-workshop
      - workshop-boathouse
      - boathouse-lobby
    objects:
      - id: logbook
        item: the heron logbook
        kind: missing
        report: The heron logbook is missing. Eleven years of herons now officially never happened.
        rooms: [snug, lobby, workshop]
        innocent_reason: Pressing a fern in it. The fern is nearly done.
      - id: kettle
        item: the kettle's lid
        kind: sabotage
        report: The kettle has lost its lid. It can no longer whistle, only sigh.
        flourish: The kettle has not whistled since.
        rooms: [galley, scullery, snug]
        innocent_reason: Descaling it. You would not believe what came off.
      - id: pike
        item: the stuffed pike
        kind: prank
        report: The stuffed pike has left its case. A fish finger is doing its best to fill in.
        flourish: A fish finger has had the case to itself ever since.
        stand_in: A fish finger lies in state in the pike's case.
        rooms: [lobby, snug, boathouse]
        innocent_reason: One eye fell out, and the glue is setting. The fish finger is holding the case open.
      - id: pendulum
        item: the pendulum
        kind: sabotage
        report: The mantel clock has been parted from its pendulum. It is now right twice a day.
        flourish: The clock stopped in protest.
        rooms: [workshop, lobby, galley]
        innocent_reason: I could not think for the ticking. Back by morning.
      - id: sloe_gin
        item: the sloe gin
        kind: missing
        report: The sloe gin has gone, two years before it was due to become drinkable.
        rooms: [scullery, boathouse, workshop]
        innocent_reason: It had started to hiss, so I moved it away from anything we like.

  - id: the_chapel
    name: The Converted Chapel
    people:
      - {id: tess, name: Tess, about: "Conducts a choir, and most conversations.", belonging: tuning fork}
      - {id: umar, name: Umar, about: "Architect. Sighs at the ceiling.", belonging: set square}
      - {id: vic, name: Vic, about: "Climbs anything with a ledge.", belonging: carabiner}
      - {id: wren, name: Wren, about: "Grows ferns in every sink.", belonging: plant label}
      - {id: yuri, name: Yuri, about: "Plays chess by post, and loses slowly.", belonging: black pawn}
      - {id: zoe, name: Zoe, about: "Came to rub the brasses, and stayed.", belonging: wax crayon, guest: true}
    rooms:
      - {id: porch, name: porch, column: 1, row: 2, hiding_place: behind the umbrellas, preposition: "on"}
      - {id: nave, name: nave, column: 2, row: 2, hiding_place: under a pew, key_room: true}
      - {id: gallery, name: gallery, column: 2, row: 1, hiding_place: behind the organ}
      - {id: vestry, name: vestry, column: 3, row: 1, hiding_place: under the old robes, key_room: true}
      - {id: kitchen, name: kitchen, column: 3, row: 2, hiding_place: behind the tea urn, key_room: true}
      - {id: cloister, name: cloister, column: 4, row: 2, hiding_place: behind a fern, key_room: true}
      - {id: belfry, name: belfry, column: 1, row: 1, hiding_place: behind a beam}
      - {id: crypt, name: crypt, column: 4, row: 1, hiding_place: behind the boiler}
    doors:
      - porch-nave
      - porch-belfry
      - belfry-gallery
      - gallery-vestry
      - nave-kitchen
      - vestry-kitchen
      - kitchen-cloister
      - cloister-crypt
    objects:
      - id: baton
        item: the choir's baton
        kind: missing
        report: The choir's baton is missing. Tomorrow's rehearsal will be led with a leek.
        rooms: [gallery, nave, vestry]
        innocent_reason: It had a splinter. The varnish is drying.
      - id: clapper
        item: the bell's clapper
        kind: sabotage
        report: The dinner bell has lost its clapper. It is still being rung, with feeling.
        flourish: Dinner was announced in silence.
        rooms: [belfry, kitchen, porch]
        innocent_reason: Wrapping it in felt, for all our sakes.
      - id: queen
        item: the white queen
        kind: sabotage
        report: The white queen has left a game of postal chess that began in March. The opponent, in Lisbon, has not been told.
        flourish: White's position was, for a while, hopeless.
        rooms: [vestry, cloister, gallery]
        innocent_reason: Her felt had come off. Back on the board once the glue dries.
      - id: gargoyle
        item: the small gargoyle
        kind: prank
        report: The small gargoyle has been replaced by a potato. The likeness is hurtful.
        flourish: A potato has done the glaring ever since.
        stand_in: A potato glares down from the gargoyle's ledge.
        rooms: [cloister, porch, nave]
        innocent_reason: Scrubbing the moss off. The potato is marking his place.
      - id: biscuits
        item: the biscuit tin
        kind: missing
        report: The biscuit tin has vanished. It is the one that really has biscuits in it.
        rooms: [kitchen, vestry, belfry]
        innocent_reason: I heard a mouse. Everything is safe, bar one.

  - id: top_flat
    name: The Top Flat
    people:
      - {id: abe, name: Abe, about: "Reviews restaurants. Eats cereal.", belonging: fake moustache}
      - {id: cleo, name: Cleo, about: "Understudy. Ready at all times.", belonging: throat lozenge}
      - {id: dev, name: Dev, about: "Pilot. Announces his arrivals.", belonging: wing badge}
      - {id: edie, name: Edie, about: "Keeps bees on the roof, for now.", belonging: honey dipper}
      - {id: finn, name: Finn, about: "Translates manuals. Reads none.", belonging: earbud}
      - {id: gwen, name: Gwen, about: "Locked out of the flat below.", belonging: odd slipper, guest: true}
    rooms:
      - {id: landing, name: landing, column: 1, row: 2, hiding_place: behind the recycling, key_room: true, preposition: "on"}
      - {id: corridor, name: corridor, column: 2, row: 2, hiding_place: behind the bicycles, key_room: true}
      - {id: kitchen, name: kitchen, column: 2, row: 1, hiding_place: under the table, key_room: true}
      - {id: den, name: den, column: 3, row: 1, hiding_place: under the beanbag, key_room: true}
      - {id: boxroom, name: boxroom, column: 3, row: 2, hiding_place: behind a box marked Misc}
      - {id: balcony, name: balcony, column: 1, row: 1, hiding_place: under the barbecue, preposition: "on"}
      - {id: roof, name: roof, column: 4, row: 1, hiding_place: behind the beehives, preposition: "on"}
    doors:
      - landing-corridor
      - landing-balcony
      - balcony-kitchen
      - kitchen-corridor
      - kitchen-den
      - corridor-boxroom
      - boxroom-den
      - den-roof
    objects:
      - id: honey
        item: the first jar of honey
        kind: missing
        report: The first jar of honey is missing. At cost, it was worth about four hundred pounds.
        rooms: [kitchen, balcony, boxroom]
        innocent_reason: It had set solid. It is loosening up by a warm pipe.
      - id: script
        item: the script's last page
        kind: sabotage
        report: The script of next week's tragedy has lost its last page. As things stand, everybody lives.
        flourish: The play was left without an ending.
        rooms: [den, corridor, landing]
        innocent_reason: I spilled tea on the ending. It is drying, and reads better.
      - id: router
        item: the router's antenna
        kind: sabotage
        report: The portable router has lost its antenna. I am speaking to you at great personal effort.
        flourish: I have been thinking at half speed ever since.
        rooms: [corridor, boxroom, kitchen]
        innocent_reason: Testing whether we would talk to each other. We did not.
      - id: flamingo
        item: the plastic flamingo
        kind: prank
        report: The plastic flamingo has migrated. A mop is standing on one leg in its place.
        flourish: A mop has stood in for it ever since.
        stand_in: A mop is holding the flamingo's pose.
        rooms: [balcony, landing, den]
        innocent_reason: She was fading in the sun. The mop volunteered.
      - id: passport
        item: the shower pass
        kind: prank
        report: The shower pass, which grants first use of the hot water, has been swapped for a cracker.
        flourish: A cracker has governed the hot water ever since.
        stand_in: A cracker hangs on the shower pass's hook.
        rooms: [landing, den, corridor]
        innocent_reason: Laminating it. The cracker is valid meanwhile.

  # Not a home. Its own lines, motives, methods and marks are used before the shared ones.
  - id: the_bugle
    name: The Evening Bugle
    people:
      - {id: iris, name: Iris, about: "Editor. Communicates by underlining.", belonging: blue pencil}
      - {id: jude, name: Jude, about: "Crime correspondent, in a town with none.", belonging: press card}
      - {id: kofi, name: Kofi, about: "Sets the crossword. Never gives a straight answer.", belonging: eraser}
      - {id: lena, name: Lena, about: "Photographs people holding large cheques.", belonging: lens cap}
      - {id: max, name: Max, about: "Sells the adverts, and writes the horoscopes to suit.", belonging: tie clip}
      - {id: noor, name: Noor, about: "The auditor. Has found something.", belonging: date stamp, guest: true}
    rooms:
      - {id: foyer, name: foyer, column: 1, row: 1, hiding_place: behind the rubber plant, key_room: true}
      - {id: newsroom, name: newsroom, column: 2, row: 1, hiding_place: under a drift of press releases, key_room: true}
      - {id: stockroom, name: stockroom, column: 3, row: 1, hiding_place: behind the envelopes, key_room: true}
      - {id: archive, name: archive, column: 4, row: 1, hiding_place: behind the whole of 1987}
      - {id: mailroom, name: mailroom, column: 1, row: 2, hiding_place: under a sack of complaints}
      - {id: pressroom, name: pressroom, column: 2, row: 2, hiding_place: behind a roll of newsprint, key_room: true}
      - {id: canteen, name: canteen, column: 3, row: 2, hiding_place: behind the vending machine}
    doors:
      - foyer-newsroom
      - foyer-mailroom
      - mailroom-pressroom
      - newsroom-pressroom
      - newsroom-stockroom
      - pressroom-canteen
      - stockroom-canteen
      - stockroom-archive
    objects:
      - id: stapler
        item: the good stapler
        kind: missing
        report: The good stapler is missing. The other one only dents things.
        rooms: [newsroom, mailroom, stockroom]
        innocent_reason: It had jammed. Operating on it somewhere quiet.
      - id: answers
        item: the crossword's solution
        kind: missing
        report: The crossword's solution has vanished, and nobody on the staff can do the crossword.
        rooms: [pressroom, canteen, newsroom]
        innocent_reason: Checking 9 across. I do not think that is a word.
      - id: crank
        item: the duplicator's crank
        kind: sabotage
        report: The portable duplicator has lost its crank. Tomorrow's edition may have a circulation of one.
        flourish: Nothing has been duplicated since, apart from effort.
        rooms: [pressroom, mailroom, foyer]
        innocent_reason: It was bent. Straightening it under something heavy.
      - id: ribbon
        item: the typewriter's ribbon
        kind: sabotage
        report: The last typewriter has been stripped of its ribbon. The leading article is now only an impression.
        flourish: The leading article went to press blank, and drew no complaints.
        rooms: [newsroom, stockroom, archive]
        innocent_reason: Inking it again. Do not shake my hand.
      - id: bust
        item: the founder's bust
        kind: prank
        report: The founder's bust, which is wheeled about to inspire us, has been swapped for a cauliflower. It took some time for anybody to notice.
        flourish: A cauliflower has inspired the staff ever since.
        stand_in: A cauliflower presides from the founder's trolley.
        rooms: [foyer, stockroom, canteen]
        innocent_reason: Getting the felt tip off his moustache. The cauliflower is keeping the trolley balanced.
    lines:
      opening:
        - "Hold the front page. I have always wanted to say that."
        - "KOA here, at {house}. For once we have news, and it is about us."
        - "I run the lifts, the payroll and, since the cuts, internal affairs."
        - "Nobody is to clock out. This counts as unpaid overtime."
        - "This could have been an email, but nobody reads mine."
        - "Welcome to {house}. Please sign the visitors' book, and trust nobody in it."
        - "I have booked a meeting room for the recriminations."
        - "Five trained observers work at {house}, and not one of them observed anything."
        - "We go to press at one, with or without a culprit."
        - "Personnel has asked me to call this a learning opportunity."
        - "Our motto is “Truth Will Out”. It has not so far."
        - "I have switched the coffee machine to decaffeinated until somebody confesses."
      source_gossip:
        - "The office is all whispers. Gossip from anybody but the reporter may give me a time to rule out, or a witness."
      gossip:
        - "{person} steers you behind a filing cabinet."
        - "{person} insists that this is off the record."
        - "{person} asks to be described as a well-placed source."
        - "{person} has been sitting on this story all day."
        - "{person} runs the shredder to cover the conversation."
        - "{person} gives it to you headline first."
        - "{person} meets you at the water cooler, as if by chance."
      gossip_reluctant:
        - "{person} says “No comment”, and then makes one."
        - "{person} goes on typing, and offers the bare minimum."
      distracted:
        - "I was on a deadline, and noticed nothing and nobody."
        - "I was on the phone to a reader with views. Do not ask who else was about."
        - "I was doing my expenses, which takes all my imagination. I saw nobody."
        - "I had nodded off over the council minutes, so I missed who came and went."
      two_of_here:
        - "Two others were there, bent over a proof with their backs to me. They were two of {people}."
      won:
        - "Correct. I am putting it on the front page, under my own name."
        - "That is the story. The lawyers can find nothing wrong with it, and are upset."
        - "Case closed. The staff meeting will be excruciating, and I shall take the minutes."
        - "Solved. I have recommended you for a bonus, which is a mug."
      lost:
        - "No. We shall have to print a correction. Here it is."
        - "A fine story, spoiled only by the facts. These are the facts."
    motives:
      - id: byline
        name: a stolen byline
        rumour: have each had a byline stolen
        reason: "{culprit} had seen one story too many go out under somebody else's name."
      - id: parking
        name: the parking space
        rumour: are still sore about losing the draw for the parking space
        reason: "{culprit} had lost the draw for the parking space, and had a long walk in which to plan revenge."
      - id: slow_news
        name: a slow news day
        rumour: are desperate for a story on a slow news day
        reason: "{culprit} had half a page to fill on a slow news day, and decided to make some news."
      - id: expenses
        name: refused expenses
        rumour: have had their expenses refused
        reason: "{culprit} had been refused expenses for a nine-course working lunch, and took payment in kind."
      - id: away_day
        name: dodging the away day
        rumour: would do anything to get the away day cancelled
        reason: "{culprit} needed a scandal big enough to get the away day cancelled."
      - id: window_desk
        name: the desk by the window
        rumour: all covet the desk by the window
        reason: "{culprit} hoped that somebody would resign over it, and free the desk by the window."
      - id: reply_all
        name: a reply to all
        rumour: have not forgiven a certain reply to all
        reason: "{culprit} had been described, accurately, in a reply to all."
      - id: rival
        name: a job at the Gazette
        rumour: have been angling for a job at the Gazette
        reason: "{culprit} wanted something to boast of in an interview at the Gazette."
      - id: fish
        name: fish in the microwave
        rumour: are seething about fish in the microwave
        reason: "{culprit} had put up with fish in the microwave for a year, and felt that it was the office's turn to suffer."
    methods:
      - id: swivel_chair
        name: a swivel chair
        kind: any
        trace: The castors of a swivel chair have left five wandering tracks.
        use: sent {item} spinning away on a swivel chair
      - id: paperclips
        name: a chain of paperclips
        kind: any
        trace: A yard of linked paperclips has snapped off a longer chain.
        use: towed {item} away on a chain of paperclips
      - id: rubber_bands
        name: a rubber band catapult
        kind: any
        trace: Dozens of rubber bands have been knotted into a catapult.
        use: fired {item} out of the door with a rubber band catapult
      - id: tea_trolley
        name: the tea trolley
        kind: any
        trace: A trail of drips and sugar lumps shows where the tea trolley went.
        use: rattled {item} away on the tea trolley
      - id: sticky_tape
        name: a lasso of sticky tape
        kind: any
        trace: A used lasso of sticky tape has stuck itself to the floor.
        use: whisked {item} away in a lasso of sticky tape
      - id: blind_cord
        name: the cord of a blind
        kind: any
        trace: The cord of a blind has been stretched to twice its length.
        use: yanked {item} out of sight on the cord of a blind
    marks:
      - {id: toner, trace: a thumbprint in toner, shared_by: fought the photocopier today}
      - {id: icing, trace: a smear of pink icing, shared_by: had some of the leaving cake}
      - {id: highlighter, trace: a streak of highlighter, shared_by: marked up the proofs this afternoon}
      - {id: confetti, trace: a sprinkle of paper dots, shared_by: stood too near when the hole punch burst}
