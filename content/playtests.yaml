# How playtests are read.
version: 1

# A move that took this many seconds, time away aside, counts as a stall.
stall_seconds: {riddles: 12, casefiles: 90, testimony: 60, any other: 45}
# An unfinished run that has lain this long counts as given up, until its player comes back.
idle_minutes: 10
# A daily link opens on an earlier day's unfinished game for this long after its last move, and then on today's.
resume_minutes: 60

# "N more players" is what it takes to find a gap this large, this often. Arms surely closer are "alike".
gap_points: 20
power_percent: 80

fewest_in_an_arm: 5
fewest_to_fit: 10
