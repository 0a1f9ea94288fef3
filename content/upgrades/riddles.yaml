# The riddles settings that came after the first release, each with the value that does what that release did.
# A design that lacks one gets it from here. In a path, * stands for every entry. A released line never changes.
version: 1
# New lines go at the end, after this one.
last_of_second_release: selection.order_by_id
added:
  standards.cooks: {fastest: perfect, typical: average, weakest: novice}
  bonus.head_start: 0
  goals: []
  shortcuts: {skimmed_percent: 100, unread_percent: 100, reworded_percent: 100}
  selection.order_by_id: false
  levels.*.ordered: false
  selection.type_mix.ORDERED: 20
  text.wrong_order: Wrong order
