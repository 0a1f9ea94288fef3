# The themes, in the order of their weeks. A theme is a name, a sentence for the briefing and any of these modifiers:
#   prowls, parcels, fobs, crowds, glimpses, blur, tools, noise, outage, dark, guest
# Each has the usual strength from `themes` in settings.yaml, unless the theme gives its own, as in `dark: 3`.
# KOA explains the modifiers by itself, with the rule_ lines. A theme may also have its own `lines`, `motives`,
# `methods` and `marks`, which are used before the household's and the shared ones.
version: 1

weekly_themes:
  - id: pet_week
    name: Pet week
    modifiers: [prowls]
    briefing: We are minding a cat.
    lines:
      rule_prowls:
        - The cat sets off motion sensors in empty rooms. A search shows when it had a room to itself.
      strays_cat:
        - Muddy paw prints lead up to the motion sensor. Its collar reader shows that the cat had this place to itself in {when}.
  - id: delivery_week
    name: Delivery week
    modifiers: [parcels, fobs]
    briefing: Everything that anybody ever ordered is arriving at once, and I have set the doors to recognise nearly everybody.
  - id: party_night
    name: Party night
    modifiers: [crowds, glimpses, blur]
    briefing: It is party night, so people stuck together and saw more. There was also punch.
  - id: renovation
    name: Renovation
    modifiers: [tools, noise]
    briefing: We have builders in, and their tools are everywhere.
    lines:
      noise:
        - I could not hear a thing over the builders.
        - The builders drowned out any sound from next door.
  - id: power_outage
    name: Power outage
    modifiers: [outage, dark]
    briefing: The wiring has had one of its turns.
  - id: guest_weekend
    name: Guest weekend
    modifiers: [guest]
    briefing: We have company, so please suspect everybody politely.
