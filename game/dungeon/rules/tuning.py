"""The figures that every version of the rules shares. To change one, move it to `versions.py`.

Lengths are tiles, speeds tiles a tick, and times ticks. The player's health is in half hearts.
"""

from game.core.ticks import per_second, seconds

BODY = 0.75
"""The width and height of every body."""
GRACE = seconds(0.75)
"""How long the enemies wait after the player enters a room."""
WARNING = seconds(0.35)
"""The least time for which an attack is seen and heard to be coming."""
NUDGE = per_second(5)
"""The most that an enemy is moved to keep it apart from others."""

# The player
PLAYER_SPEED = per_second(4)
CORNER_EASING = 0.65
HEART_HEALTH = 2
HEART_REACH = 0.65
MOST_VESSELS = 13
"""Any more only fill the hearts, of which the status bar has room for twenty."""

# The dash
DASH_LENGTH = 2.0
DASH_SPEED = DASH_LENGTH / seconds(0.15)
DASH_REST = seconds(0.8)
"""Long enough for the Infame to gain on one who only dashes."""
DASH_BUFFER = seconds(0.15)
"""How long a press waits for the rest or a swing to end."""
DASH_TAKE_OFF = 0.7
"""How much of a dash must be left at a pit's edge for it to carry on across."""

# The sword. Its blade is a box ahead of the player's centre.
SWORD_DAMAGE = 10
BLADE_FROM, BLADE_TO = 0.5, 1.3
KNOCK = seconds(0.17)

# Fire
BURN = seconds(3)
DOSE_GAP = seconds(0.5)
PLAYER_DOSE = 1
ENEMY_DOSE = 2.5
CRATE_BURN = seconds(1)

# Spikes
SPIKES_TURN = seconds(2)
SPIKES_UP = seconds(0.75)
SPIKES_WARNING = seconds(0.5)
PIERCE_DAMAGE = 10

# Wanderers. A pair is the shortest and the longest time.
SKELETON_WALK = (seconds(0.8), seconds(2.5))
SKELETON_REST = (seconds(0.4), seconds(1.2))
SKELETON_REST_ODDS = 0.3
SLIME_HOP = seconds(0.55)
SLIME_REST = (seconds(0.15), seconds(0.5))
SLIME_CROUCH = seconds(0.25)

# Hunters
REPLAN = seconds(0.1)
REROUTE_PAIRS = 700
"""How many pairs of corners are tried in a tick, to include in their routes a way that opened."""
KNIGHT_TURN = seconds(0.8)
KNIGHT_WARNING = seconds(0.4)
ARCHER_DISTANCE = 3
TRAP_MARGIN = 0.2
"""How far an enemy keeps its centre from a tile that it shuns."""

# The Infame
SHORTCUT_GAIN = seconds(0.5)
FETCH_DETOUR = seconds(1)
FETCH_DELIVERY = seconds(1.5)
CHARGE_RANGE = 5.0
FEINT = (seconds(0.5), seconds(1.5))
FEINT_RANGE, FEINT_GIVEN_UP = 1.5, 3.0
"""How near the player a feint begins, and how far from them it ends."""
FEINT_DISTANCE = 1.25
"""Inside the sword's reach, to draw a swing."""
DODGE = seconds(0.23)
DODGE_DISTANCE = 1.8
LUNGE = seconds(0.25)
LUNGE_SPEED = per_second(12)
"""A dodge and a lunge are over before the sword is ready again."""

# Leapers
LEAP = seconds(0.8)
LEAP_DISTANCE = 5.0
"""How far from the player one tries to land."""
LEAP_SLACK = 2.5
"""How far from that distance it will attack without leaping first."""

# The bat
PERCH_DISTANCES = (2.0, 1.5, 1.0)
DIVE_RANGE = 3.0
CHASE_DIVE_RANGE = 6.5
"""For a running player, on whom it gains only slowly."""
DIVE = seconds(1.7)
DIVE_SPEED = per_second(9)
SWORD_MARGIN = 0.15
BAR_DISTANCE = 2.3
TAIL_RANGE = 5.0
PINCER_RANGE = 14
LURK_RANGE = 9.0
"""How near the player a chaser must be for a bat to wait for it."""
LURK_HASTE = 1.5
POUNCE_RANGE = 5.5
POUNCE_SPEED = per_second(18)
"""After its warning, a pounce lands before the sword is ready again."""
OVERFLIGHT_DISTANCES = (2.0, 1.5, 1.0, 0.5, 0.1, 0.05)
