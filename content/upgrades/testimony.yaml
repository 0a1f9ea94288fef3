# The testimony settings that came after the first release, each with the value that does what that release did.
# A design that lacks one gets it from here. In a path, * stands for every entry. A released line never changes.
version: 1
added:
  goals: []
