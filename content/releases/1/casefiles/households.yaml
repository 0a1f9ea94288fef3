# The households. Each has five housemates and one guest, who stays only on a guest weekend.
# Rooms sit on a grid for the floor plan, and couriers call at the first. Every room needs another that is
# two or more doors away. An object's report and innocent reason should name no room and no housemate.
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
      - {id: hall, name: hall, column: 2, row: 2, hiding_place: inside a rain boot, key_room: true}
      - {id: kitchen, name: kitchen, column: 3, row: 1, hiding_place: behind the cereal, key_room: true}
      - {id: lounge, name: lounge, column: 2, row: 1, hiding_place: under a sofa cushion, key_room: true}
      - {id: study, name: study, column: 1, row: 1, hiding_place: in the drawer of dead cables, key_room: true}
      - {id: laundry, name: laundry, column: 3, row: 2, hiding_place: among the odd socks}
      - {id: garage, name: garage, column: 4, row: 2, hiding_place: under a tarpaulin}
      - {id: porch, name: porch, column: 1, row: 2, hiding_place: in an empty flowerpot}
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
        report: The sourdough starter has vanished. His name is Gerald, and he was due a feed.
        rooms: [kitchen, laundry, study]
        innocent_reason: He looked cold. Moved him somewhere warmer.
      - id: remote
        item: the good remote
        kind: missing
        report: The good remote is gone, leaving only the one that has to be pointed at the ceiling.
        rooms: [lounge, study, kitchen]
        innocent_reason: Thought it was my phone. Tried to take a call on it.
      - id: trophy
        item: the quiz trophy
        kind: missing
        report: The quiz trophy is missing. It was for third place, but it was ours.
        rooms: [study, lounge, garage]
        innocent_reason: The handle was loose. Glue is drying, do not touch.
      - id: fuse
        item: the karaoke microphone
        kind: sabotage
        report: The karaoke machine has been silenced. Its microphone was removed on the eve of Ballad Night.
        rooms: [lounge, garage, porch]
        innocent_reason: Charging it, since nobody else ever does.
      - id: burr
        item: the grinder's handle
        kind: sabotage
        report: The coffee grinder has lost its handle. The house has had to face itself on instant.
        rooms: [kitchen, study, porch]
        innocent_reason: It squeaked. Oiled it and left it to drip.
      - id: gnome
        item: the gnome
        kind: prank
        report: The gnome has been swapped for a melon in a hat. It took a worryingly long time to notice.
        rooms: [porch, garage, kitchen]
        innocent_reason: Touching up his beard. The melon is only keeping his hat in shape.
      - id: portrait
        item: the landlord's portrait
        kind: prank
        report: The landlord's portrait has left its frame. In its place is a photograph of a walrus.
        rooms: [study, lounge, laundry]
        innocent_reason: It got damp, so it is drying flat. The walrus came with the frame.

  - id: old_bakery
    name: The Old Bakery
    people:
      - {id: gus, name: Gus, about: "Retired conductor. Buses, not orchestras.", belonging: reading glasses}
      - {id: hana, name: Hana, about: "Potter. Everything is nearly a bowl.", belonging: apron pin}
      - {id: ivo, name: Ivo, about: "Trains for marathons, mostly aloud.", belonging: sweatband}
      - {id: june, name: June, about: "Writes crime novels. Takes notes at dinner.", belonging: fountain pen}
      - {id: kit, name: Kit, about: "Children's magician. Never off duty.", belonging: trick coin}
      - {id: lou, name: Lou, about: "An old friend, with a large suitcase.", belonging: luggage tag, guest: true}
    rooms:
      - {id: shopfront, name: shopfront, column: 1, row: 2, hiding_place: in the old till, key_room: true}
      - {id: parlour, name: parlour, column: 2, row: 2, hiding_place: inside the piano stool, key_room: true}
      - {id: library, name: library, column: 2, row: 1, hiding_place: behind the atlases, key_room: true}
      - {id: kitchen, name: kitchen, column: 3, row: 2, hiding_place: in the cold bread oven, key_room: true}
      - {id: studio, name: studio, column: 3, row: 1, hiding_place: under a dust sheet}
      - {id: pantry, name: pantry, column: 4, row: 2, hiding_place: behind the pickles}
      - {id: greenhouse, name: greenhouse, column: 4, row: 1, hiding_place: among the tomatoes}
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
        report: The last slice of cake has gone, plate and all. It was under a treaty.
        rooms: [kitchen, pantry, parlour]
        innocent_reason: Wasps. Moved it for its own protection.
      - id: bonsai
        item: the bonsai
        kind: missing
        report: The bonsai is missing. It is forty years old and has never gone out alone.
        rooms: [greenhouse, library, shopfront]
        innocent_reason: It needed the evening light.
      - id: jigsaw
        item: the last jigsaw piece
        kind: sabotage
        report: A 2,000-piece jigsaw of fog now stands at 1,999. This was no accident, I am told, repeatedly.
        rooms: [library, parlour, studio]
        innocent_reason: Found this stuck to my elbow. Is it anybody's?
      - id: aerial
        item: the radio's aerial
        kind: sabotage
        report: The radio has been relieved of its aerial. It now gets one station, and that is in Dutch.
        rooms: [studio, kitchen, greenhouse]
        innocent_reason: It came off in my hand. Spare part ordered.
      - id: cuckoo
        item: the cuckoo
        kind: prank
        report: The travelling cuckoo clock has struck the hour with a cocktail sausage. The cuckoo is at large.
        rooms: [parlour, shopfront, library]
        innocent_reason: Mending his wing. The spring needed something of the same weight.
      - id: skeleton
        item: the skeleton's head
        kind: prank
        report: The life-drawing skeleton now has a cabbage for a head. Opinion is split on whether it suits him.
        rooms: [studio, pantry, shopfront]
        innocent_reason: Borrowed for Hamlet. The cabbage stops the hook from catching sleeves.
      - id: teapot
        item: the lucky teapot
        kind: missing
        report: The lucky teapot has disappeared, which rather settles the question of whether it works.
        rooms: [pantry, library, greenhouse]
        innocent_reason: Soaking it. It turns out to be blue.
