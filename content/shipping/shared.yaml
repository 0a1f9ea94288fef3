# The keys of a release that every game has, each as [type, description]. The JSON Schemas are made from these files.
Manifest:
  version: [integer, "The version of this format, 1."]
  game: [riddles|casefiles|testimony, "The game that the puzzles belong to."]
  name: [string, "The name of the collection."]
  puzzles: [list of Listed, "In the order of their days."]
Listed:
  day: [integer, "Its day, from 1. In a collection that is no calendar, its place."]
  date: [string or null, "Its date as YYYY-MM-DD, or null if the calendar has no first date."]
  uid: [string, "The uid in its file."]
  file: [string, "The path of its file, from the manifest's folder."]
Puzzle:
  version: [integer, "The version of this format, 1."]
  uid: [string, "A digest of the puzzle's content, which names it in the manifest and the vectors."]
  origin: [Origin, "Where it came from. A client does not need it."]
Origin:
  seed: [string, "The seed of its series."]
  number: [integer, "Its place in that series, from 1."]
  options: [map of string, "The options that it was dealt with, by name."]
  design: [string, "The id of the game's settings and content that dealt it."]
Vector:
  uid: [string, "The puzzle that it plays."]
  name: [string, "What it tries, for a test's title."]
  start: [State, "The state before any move."]
  moves: [list of string, "The moves, in order."]
  states: [list of State, "The state after each move."]
State:
  refused: [boolean, "Whether the rules refused this move. If so, every other key is as it was before."]
  status: [playing|won|lost, "How the game stands."]
