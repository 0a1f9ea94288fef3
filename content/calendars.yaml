# What a new calendar keeps apart, unless it is given gaps of its own.
# gap     the fewest days from one puzzle to a near repeat of it; 0 or 1 allows any
# shared  how many of a trait's values two puzzles must share to count as near repeats; 1 if not given
version: 1

riddles:
  riddles: {gap: 7}  # the two that a run opens with

casefiles:
  household: {gap: 2}
  object: {gap: 14}
  culprit: {gap: 7}

testimony:
  scenario: {gap: 24}
  night: {gap: 3}
  cards: {gap: 14, shared: 3}
