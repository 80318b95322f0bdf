# The building that `hoistway serve` runs when it is given none. Copy it to start your own.
# Lengths are metres, times are milliseconds, and z is up. The street is at z = 0.
version: 1
name: Harbour Tower

# Lifts share tuning by name. What a profile leaves out takes the built-in default.
profiles:
  default:
    cruiseSpeed: 4
    doorDwellMs: 3000
  heavy:
    cruiseSpeed: 1.5
    accelDistance: 1.5
    brakeDistance: 2
    doorOpenMs: 1800
    doorDwellMs: 4000
    doorCloseMs: 1800
  scenic:
    cruiseSpeed: 3
    accelDistance: 4
    brakeDistance: 5
    minSpeed: 0.4
    # Each point is [share of the ramp's distance, share of cruise speed].
    useCurves: true
    accelCurve: [[0, 0], [0.2, 0.5], [0.6, 0.9], [1, 1]]
    brakeCurve: [[0, 0], [0.15, 0.4], [0.5, 0.8], [1, 1]]

lifts:
  # Two cars side by side. A height counts from the shaft's base, here 4 m under the street.
  - id: A
    bank: tower
    initialFloor: 0
    shaft: { base: [0, 0, -4] }
    floors: &tower
      - { floor: -1, name: Basement, height: 0 }
      - { floor: 0, name: Lobby, height: 4 }
      - { floor: 1, name: Gallery, height: 8 }
      - { floor: 2, name: Workshop, height: 11.5 }
      - { floor: 3, name: Offices, height: 15 }
      - { floor: 4, name: Library, height: 18.5 }
      - { floor: 5, name: Café, height: 22 }
      - { floor: 6, name: Roof, height: 25.5 }

  - id: B
    bank: tower
    initialFloor: 4
    shaft: { base: [5, 0, -4] }
    floors: *tower

  # A wide, slow car that skips floors and has doors on two sides.
  - id: freight
    profile: heavy
    capacity: 26
    initialFloor: 0
    shaft: { base: [11, 0, -4] }
    cabin: { width: 3, depth: 3.6, height: 2.8 }
    floors:
      - { floor: -1, name: Basement, height: 0, sides: [front, rear] }
      - { floor: 0, name: Lobby, height: 4, sides: [front, rear] }
      - { floor: 2, name: Workshop, height: 11.5, sides: [rear] }
      - { floor: 5, name: Café, height: 22 }

  # A tilted shaft. Each station is a point in the world, projected onto the track.
  - id: funicular
    profile: scenic
    # Left alone, it goes up to look at the view. This script comes with the command line.
    script: demoSightseer
    capacity: 20
    shaft: { base: [22, 0, 0], up: [3, 0, 4] }
    floors:
      - { floor: 0, name: Quay, position: [22, -2, 0] }
      - { floor: 1, name: Gardens, position: [28, -2, 8] }
      - { floor: 2, name: Lookout, position: [35.5, -2, 18] }

compartments:
  # The freight lift does not leave until this box is closed.
  - { id: cargo, lift: freight }
  # A van in the street. Its box opens only while the host reports it parked.
  - { id: van, position: [16.5, -5, 1.4] }
