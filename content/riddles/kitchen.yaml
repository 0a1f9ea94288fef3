# Ingredients and equipment. Riddles can use a new one as soon as it is listed here.
version: 1

kitchen:
  bread: bread   # the outside of a sandwich

  # A riddle may use the id or the name. Optional: `key` (else the first free letter of the name),
  # `picture` (else the picture with the same id, or a labelled jar) and `colour`, such as "#7fb069".
  ingredients:
    - {id: bread, name: bread, level: 1, key: b}
    - {id: tomato, name: tomato, level: 1, key: t}
    - {id: cheese, name: cheese, level: 1, key: c}
    - {id: meat, name: meat, level: 1, key: m}
    - {id: egg, name: egg, level: 1, key: e}
    - {id: pepper, name: pepper, level: 1, key: p}
    - {id: bacon, name: bacon, level: 2, key: n}
    - {id: avocado, name: avocado, level: 2, key: a}
    - {id: oliveoil, name: olive oil, level: 2, key: o}
    - {id: olives, name: olives, level: 2, key: v}
    - {id: milk, name: milk, level: 3, key: k}
    - {id: yogurt, name: yogurt, level: 3}

  # `prepares` gives a new form of an ingredient, named by the first adjective: cut_tomato.
  # `turns` gives another ingredient, which then has no bin. Optional: `seconds` and `picture`.
  # Either may take what another station makes, for a chain: `prepares: [cut tomato]`.
  equipment:
    - id: board
      name: cutting board
      level: 3
      verbs: [slice, cut]
      adjectives: [cut, sliced]
      prepares: [tomato, cheese, avocado, pepper]
    - id: oven
      name: oven
      level: 3
      verbs: [cook]
      adjectives: [cooked]
      prepares: [meat, egg, bacon]
    - id: saucepan
      name: saucepan
      level: 3
      verbs: [process]
      turns: {milk: yogurt}
